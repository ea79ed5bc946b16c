-- case: functions-with-keywords
-- dialect: mysql
SELECT TIMESTAMPDIFF(DAY, a, b) AS d, DATE_ADD(a, INTERVAL n DAY_HOUR) AS e, CONVERT(s, CHAR) AS c, CONVERT(s USING utf8mb4) AS u, GROUP_CONCAT(DISTINCT s ORDER BY n SEPARATOR ',') AS g, GET_FORMAT(DATE, 'EUR') AS f, IF(ok, a, b) AS i FROM t;
--= d <- t.a T, t.b T
--= e <- t.a T, t.n T
--= c <- t.s T
--= u <- t.s T
--= g <- t.s A
--= f <-
--= i <- t.a T, t.b T
--= indirect SORT t.n, CONDITIONAL t.ok

-- case: json
-- dialect: mysql
SELECT j.sku, o.doc ->> '$.id' AS id FROM ord o, JSON_TABLE(o.doc, '$[*]' COLUMNS (sku varchar(9) PATH '$.s')) j;
--= sku <- ord.doc T
--= id <- ord.doc T

-- case: insert-set
-- dialect: mysql
REPLACE INTO d SET a = (SELECT max(x) FROM s), b = 1;
--= d.a <- s.x A
--= d.b <-

-- case: later-assignment-sees-the-earlier
-- dialect: mysql
UPDATE t SET net = gross - tax, fee = net * 0.1;
--= t.net <- t.gross T, t.tax T
--= t.fee <- t.gross T, t.tax T

-- case: names-as-written
-- dialect: mysql
SELECT a  +  1, 'yes', COUNT(*) FROM t;
--= a + 1 <- t.a T
--= yes <-
--= COUNT(*) <-

-- case: load-data-computes-columns-from-variables
-- dialect: mysql
CREATE TABLE t (a INT, b INT, c DATE);
LOAD DATA INFILE 'x.csv' INTO TABLE t (a, @cents) SET b = @cents / a, c = CURRENT_DATE;
--= t.a <- x.csv.a I
--= t.b <- x.csv.cents T, x.csv.a T
--= t.c <-
--= status ANALYZED
