-- case: super-navigation
-- dialect: redshift
CREATE TABLE cust (id int, orders super);
SELECT o.total, pos, c.orders[0].day AS day FROM cust c, c.orders o AT pos;
--= total <- cust.orders T
--= pos <-
--= day <- cust.orders T
--= status ANALYZED

-- case: date-parts
-- dialect: redshift
SELECT DATEADD(m, n, d) AS a, DATE_PART(dow, d) AS b, CONVERT(varchar, d) AS c, SYSDATE AS now, level, oid FROM t;
--= a <- t.n T, t.d T
--= b <- t.d T
--= c <- t.d T
--= now <-
--= level <- t.level I
--= oid <- t.oid I

-- case: aggregates
-- dialect: redshift
SELECT LISTAGG(DISTINCT tag, ',') WITHIN GROUP (ORDER BY tag) AS tags, MEDIAN(px) AS mid, APPROXIMATE COUNT(DISTINCT who) AS n FROM t;
--= tags <- t.tag A
--= mid <- t.px A
--= n <- t.who A
