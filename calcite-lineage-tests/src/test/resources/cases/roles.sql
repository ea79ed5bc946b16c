-- case: values-flow-as-copies
-- dialect: postgres
CREATE TABLE a (k int, x int);
CREATE TABLE b (k int, y int);
SELECT a.k AS key, b.y, (SELECT x FROM a WHERE k = b.y) AS found FROM a LEFT JOIN b ON a.k = b.k GROUP BY a.k, b.y;
--= key <- a.k I
--= y <- b.y I
--= found <- a.x I
--= indirect JOIN a.k, JOIN b.k, GROUP_BY a.k, GROUP_BY b.y, FILTER a.k, FILTER b.y

-- case: intersect-copies-both-branches
-- dialect: ansi
SELECT mail FROM buyer INTERSECT SELECT addr FROM reader WHERE active;
--= mail <- buyer.mail I, reader.addr I
--= indirect FILTER reader.active

-- case: right-side-of-except-only-filters
-- dialect: ansi
SELECT a FROM t UNION SELECT b FROM u EXCEPT SELECT v.c FROM v JOIN w ON v.k = w.k;
--= a <- t.a I, u.b I
--= indirect FILTER v.c, FILTER v.k, FILTER w.k

-- case: in-subquery-as-a-value
-- dialect: ansi
SELECT t.a IN (SELECT u.b FROM u WHERE u.live) AS hit, t.a > ALL (SELECT u.c FROM u) AS top FROM t;
--= hit <- t.a T, u.b T
--= top <- t.a T, u.c T
--= indirect FILTER u.live

-- case: exists-as-a-value
-- dialect: ansi
SELECT EXISTS (SELECT u.b FROM u WHERE u.k = t.k) AS hit FROM t;
--= hit <-
--= indirect FILTER u.k, FILTER t.k

-- case: nearest-indirect-step-names-the-role
-- dialect: ansi
SELECT s.a FROM (SELECT a, row_number() OVER (PARTITION BY g ORDER BY ts) AS rn FROM t) s WHERE s.rn = 1;
--= a <- t.a I
--= indirect FILTER t.g, FILTER t.ts

-- case: join-inside-a-filtering-subquery
-- dialect: ansi
SELECT t.a FROM t WHERE t.k IN (SELECT u.k FROM u JOIN v ON u.j = v.j GROUP BY u.k);
--= a <- t.a I
--= indirect FILTER t.k, FILTER u.k, FILTER u.j, FILTER v.j

-- case: strongest-direct-role-stays
-- dialect: ansi
SELECT a + max(a) OVER () AS x FROM t UNION ALL SELECT a FROM t;
--= x <- t.a A

-- case: nothing-is-simplified
-- dialect: ansi
SELECT CASE WHEN 1 = 0 THEN a ELSE b END AS x, CASE k WHEN m THEN 1 END AS y, nullif(a, b) AS z FROM t;
--= x <- t.a T, t.b T
--= y <-
--= z <- t.a T, t.b T
--= indirect CONDITIONAL t.k, CONDITIONAL t.m

-- case: aggregate-clauses
-- dialect: postgres
SELECT count(*) FILTER (WHERE ok) AS n, string_agg(tag, sep ORDER BY pos) AS tags, percentile_cont(0.5) WITHIN GROUP (ORDER BY ms) AS mid, count(DISTINCT who) AS people FROM hit;
--= n <-
--= tags <- hit.tag A, hit.sep A
--= mid <- hit.ms A
--= people <- hit.who A
--= indirect CONDITIONAL hit.ok, SORT hit.pos

-- case: within-group-of-listagg-sorts
-- dialect: oracle
SELECT LISTAGG(tag, ',') WITHIN GROUP (ORDER BY pos) AS tags, MAX(pay) KEEP (DENSE_RANK LAST ORDER BY hired) AS pay FROM t;
--= tags <- t.tag A
--= pay <- t.pay A
--= indirect SORT t.pos, SORT t.hired

-- case: lag-and-its-kin
-- dialect: postgres
SELECT lag(a, 1, b) OVER w AS x, first_value(a) OVER (w ORDER BY ts) AS y, ntile(4) OVER (ORDER BY a) AS z FROM t WINDOW w AS (PARTITION BY g);
--= x <- t.a T, t.b T
--= y <- t.a T
--= z <-
--= indirect WINDOW t.g, WINDOW t.ts, WINDOW t.a

-- case: grouping-sets
-- dialect: postgres
SELECT a, GROUPING(a, b) AS level, sum(v) AS v FROM t GROUP BY GROUPING SETS ((a), ROLLUP (b, c), ()) HAVING min(w) > 0;
--= a <- t.a I
--= level <-
--= v <- t.v A
--= indirect GROUP_BY t.a, GROUP_BY t.b, GROUP_BY t.c, FILTER t.w

-- case: distinct-on-groups
-- dialect: postgres
SELECT DISTINCT ON (dev) dev AS d, val FROM ping ORDER BY dev, seen DESC;
--= d <- ping.dev I
--= val <- ping.val I
--= indirect GROUP_BY ping.dev, SORT ping.dev, SORT ping.seen

-- case: plain-distinct-adds-nothing
-- dialect: ansi
SELECT DISTINCT a FROM t;
--= a <- t.a I
--= indirect

-- case: key-of-right-join-using
-- dialect: ansi
SELECT k, a.k AS ak FROM a RIGHT JOIN b USING (k);
--= k <- b.k I
--= ak <- a.k I
--= indirect JOIN a.k, JOIN b.k

-- case: chain-of-full-joins-using
-- dialect: ansi
SELECT k FROM a FULL JOIN b USING (k) LEFT JOIN c USING (k);
--= k <- a.k T, b.k T
--= indirect JOIN a.k, JOIN b.k, JOIN c.k

-- case: natural-join
-- dialect: postgres
CREATE TABLE a (x int, k int);
CREATE TABLE b (k int, y int);
SELECT * FROM a NATURAL JOIN b;
--= k <- a.k I
--= x <- a.x I
--= y <- b.y I
--= indirect JOIN a.k, JOIN b.k

-- case: semi-join-keeps-one-side
-- dialect: spark
CREATE TABLE a (k INT, x INT);
CREATE TABLE b (k INT, y INT);
SELECT * FROM a LEFT ANTI JOIN b ON a.k = b.k;
--= k <- a.k I
--= x <- a.x I
--= indirect JOIN a.k, JOIN b.k

-- case: set-operation-ordered-by-position
-- dialect: ansi
(SELECT a, b FROM t ORDER BY c LIMIT 5) UNION ALL SELECT x, y FROM u ORDER BY 2;
--= a <- t.a I, u.x I
--= b <- t.b I, u.y I
--= indirect SORT t.c, SORT t.b, SORT u.y

-- case: recursion-without-the-keyword
-- dialect: tsql
WITH tree AS (SELECT id, CAST(name AS varchar(max)) AS path, 0 AS depth FROM node WHERE parent IS NULL
  UNION ALL SELECT n.id, t.path + n.code, depth + 1 FROM node n JOIN tree t ON n.parent = t.id)
SELECT path, depth FROM tree;
--= path <- node.name T, node.code T
--= depth <-
--= indirect FILTER node.parent, JOIN node.parent, JOIN node.id

-- case: recursion-over-stars
-- dialect: postgres
WITH RECURSIVE up AS (SELECT * FROM emp WHERE id = 1 UNION ALL SELECT e.* FROM emp e JOIN up ON up.boss = e.id) SELECT name FROM up;
--= name <- emp.name I
--= indirect FILTER emp.id, JOIN emp.boss, JOIN emp.id

-- case: search-and-cycle-columns
-- dialect: postgres
CREATE TABLE link (src int, dst int);
WITH RECURSIVE walk (a, b) AS (SELECT src, dst FROM link UNION ALL SELECT l.src, l.dst FROM link l, walk w WHERE l.src = w.b) CYCLE b SET looped USING trail
SELECT a, trail FROM walk;
--= a <- link.src I
--= trail <- link.dst T
--= status ANALYZED

-- case: cte-named-as-its-table
-- dialect: snowflake
WITH orders AS (SELECT id FROM orders UNION ALL SELECT ref FROM orders) SELECT id FROM orders;
--= id <- orders.id I, orders.ref I

-- case: cte-named-as-a-table-of-its-second-branch
-- dialect: snowflake
WITH orders AS (SELECT id FROM archive UNION ALL SELECT ref FROM raw.orders) SELECT id FROM orders;
--= id <- archive.id I, raw.orders.ref I

-- case: rows-pass-up-through-a-used-cte
-- dialect: ansi
WITH c AS (SELECT a, g FROM t WHERE f > 0 ORDER BY s LIMIT 9) SELECT count(*) AS n FROM c JOIN u ON u.g = c.g;
--= n <-
--= indirect FILTER t.f, SORT t.s, JOIN u.g, JOIN t.g

-- case: rows-of-a-subquery-belong-to-its-expression
-- dialect: ansi
SELECT x FROM (SELECT t.x, (SELECT u.y FROM u WHERE u.k = t.k) AS y FROM t) s;
--= x <- t.x I
--= indirect

-- case: condition-inside-a-window-key
-- dialect: ansi
SELECT sum(CASE WHEN ok THEN v END) OVER (ORDER BY CASE WHEN late THEN 1 ELSE pos END ROWS 2 PRECEDING) AS run FROM t;
--= run <- t.v A
--= indirect CONDITIONAL t.ok, WINDOW t.late, WINDOW t.pos

-- case: window-over-aggregates
-- dialect: ansi
SELECT rank() OVER (ORDER BY sum(v)) AS r, lag(sum(v)) OVER (ORDER BY k) AS prev FROM t GROUP BY k;
--= r <-
--= prev <- t.v A
--= indirect WINDOW t.v, WINDOW t.k, GROUP_BY t.k

-- case: exists-with-a-select-list-and-a-union
-- dialect: ansi
SELECT t.a FROM t WHERE NOT EXISTS (SELECT u.b FROM u WHERE u.k = t.k UNION ALL SELECT v.c FROM v);
--= indirect FILTER u.k, FILTER t.k

-- case: row-in-a-subquery
-- dialect: ansi
SELECT t.a FROM t WHERE (t.a, t.b) IN (SELECT u.x, u.y FROM u);
--= indirect FILTER t.a, FILTER t.b, FILTER u.x, FILTER u.y

-- case: intersect-binds-before-except
-- dialect: postgres
SELECT a FROM t EXCEPT SELECT b FROM u INTERSECT SELECT c FROM v;
--= a <- t.a I
--= indirect FILTER u.b, FILTER v.c

-- case: mutual-recursion
-- dialect: postgres
WITH RECURSIVE odd (n) AS (SELECT a FROM t UNION SELECT n + 1 FROM even), even (n) AS (SELECT b FROM u UNION SELECT n FROM odd) SELECT n FROM odd;
--= n <- t.a T, u.b T

-- case: recursive-view
-- dialect: postgres
CREATE RECURSIVE VIEW up (id) AS SELECT boss FROM emp UNION SELECT e.mentor FROM emp e JOIN up USING (id);
--= up.id <- emp.boss I, emp.mentor I

-- case: recursive-branch-first
-- dialect: mysql
WITH RECURSIVE c (n) AS (SELECT a FROM t UNION ALL SELECT b FROM u UNION DISTINCT SELECT n * 2 FROM c) SELECT n FROM c;
--= n <- t.a T, u.b T
