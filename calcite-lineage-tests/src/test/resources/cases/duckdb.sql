-- case: using-leaves-the-key-in-place
-- dialect: duckdb
CREATE TABLE a (x INT, k INT);
CREATE TABLE b (y INT, k INT);
CREATE TABLE c (k INT, z INT);
SELECT * FROM a FULL JOIN b USING (k) NATURAL JOIN c;
--= x <- a.x I
--= k <- a.k T, b.k T
--= y <- b.y I
--= z <- c.z I

-- case: unnest-of-a-struct
-- dialect: duckdb
CREATE TABLE t (s STRUCT(x INT, y INT), l STRUCT(p INT, q INT)[]);
SELECT unnest(s), unnest(l, recursive := true) FROM t;
--= x <- t.s.x T
--= y <- t.s.y T
--= p <- t.l.p T
--= q <- t.l.q T

-- case: alias-names-no-column
-- dialect: duckdb
CREATE TABLE t (l INT[]);
SELECT u.unnest AS v, col0 FROM t, unnest(l) u, (VALUES (1));
--= v <- t.l T
--= col0 <-
--= status ANALYZED

-- case: struct-access
-- dialect: duckdb
CREATE TABLE t (s STRUCT(x INT, y INT), a INT);
SELECT s['x'] AS x, struct_extract(s, 'y') AS y, {'k': a}.k AS k, struct_pack(m := a, n := s.x).n AS n FROM t;
--= x <- t.s.x I
--= y <- t.s.y I
--= k <- t.a I
--= n <- t.s.x I

-- case: comprehension-and-chained-calls
-- dialect: duckdb
SELECT [x * rate FOR x IN prices IF x > floor_px] AS l, name.trim().upper() AS n, xmin FROM t;
--= l <- t.prices T, t.rate T
--= n <- t.name T
--= xmin <- t.xmin I

-- case: pivot-statement
-- dialect: duckdb
CREATE TABLE sale (shop INT, q INT, net INT, note TEXT);
PIVOT sale ON q IN (1, 2) USING sum(net) GROUP BY shop;
--= shop <- sale.shop I
--= 1 <- sale.net A
--= 2 <- sale.net A
--= indirect GROUP_BY sale.shop, CONDITIONAL sale.q

-- case: unpivot-statement
-- dialect: duckdb
CREATE TABLE t (id INT, a INT, b INT);
UNPIVOT t ON COLUMNS(* EXCLUDE (id)) INTO NAME n VALUE v;
--= id <- t.id I
--= n <-
--= v <- t.a I, t.b I

-- case: files
-- dialect: duckdb
SELECT p.a, c.b FROM read_parquet('a/*.parquet', hive_partitioning = true) p, 'c.csv' c;
--= a <- a/*.parquet.a I
--= b <- c.csv.b I
--= status ANALYZED

-- case: file-goes-by-its-stem
-- dialect: duckdb
SELECT sales.net FROM 'data/sales.csv';
--= net <- data/sales.csv.net I
--= status ANALYZED

-- case: names-as-printed
-- dialect: duckdb
SELECT a+1, COUNT(*), SUM(b) FROM t GROUP BY ALL;
--= (a + 1) <- t.a T
--= count_star() <-
--= sum(b) <- t.b A

-- case: by-name-over-unknown-tables
-- dialect: duckdb
SELECT v FROM (FROM a UNION ALL BY NAME SELECT x AS v FROM b);
--= v <- a.v I, b.x I

-- case: columns-in-where
-- dialect: duckdb
CREATE TABLE t (a INT, b INT, c INT);
SELECT count(COLUMNS(* EXCLUDE (c))) FROM t WHERE COLUMNS('b|c') > 0;
--= a <- t.a A
--= b <- t.b A
--= indirect FILTER t.b, FILTER t.c

-- case: columns-repeat-their-expression
-- dialect: duckdb
CREATE TABLE t (id INT, px_a INT, px_b INT);
SELECT max(COLUMNS('px_.*')), min(COLUMNS('px_(.*)')) AS "low_\1", count(*) AS n, coalesce(*COLUMNS('px')) AS any_px FROM t;
--= px_a <- t.px_a A
--= px_b <- t.px_b A
--= low_a <- t.px_a A
--= low_b <- t.px_b A
--= n <-
--= any_px <- t.px_a T, t.px_b T

-- case: pivot-on-two-keys
-- dialect: duckdb
CREATE TABLE t (a INT, b INT, v INT);
FROM t PIVOT (sum(v) FOR a IN (1, 2 AS two) b IN (3));
--= 1_3 <- t.v A
--= two_3 <- t.v A
--= indirect CONDITIONAL t.a, CONDITIONAL t.b

-- case: column-by-position
-- dialect: duckdb
CREATE TABLE t (a INT, b INT);
CREATE TABLE u (c INT);
SELECT #2 AS x, #3 AS y FROM t, u;
--= x <- t.b I
--= y <- u.c I
