-- case: except-a-field-of-one-side
-- dialect: spark
CREATE TABLE t (s struct<x: int, y: int>) USING parquet;
SELECT * EXCEPT (b.s.x) FROM t a, t b;
--= result
--=   s <- default.t.s I
--=   s <- default.t.s[y] I

-- case: except-a-deep-field-under-a-schema
-- dialect: spark
CREATE TABLE t (s struct<x: int, y: struct<u: int, v: int>>) USING parquet;
SELECT t.* EXCEPT (default.t.s.y.u, t.s.x) FROM t;
--= result
--=   s <- default.t.s[y.v] I

-- case: except-takes-a-table-before-a-struct
-- dialect: spark
CREATE TABLE t (x int, t struct<x: int, y: int>) USING parquet;
SELECT * EXCEPT (t.x) FROM t;
--= result
--=   t <- default.t.t I

-- case: except-a-qualified-key-of-using
-- dialect: spark
CREATE TABLE t (id int, a int) USING parquet;
CREATE TABLE u (id int, b int) USING parquet;
SELECT * EXCEPT (t.id) FROM t JOIN u USING (id);
--= result
--=   a <- default.t.a I
--=   b <- default.u.b I
--=   rows default.t.id JOIN, default.u.id JOIN

-- case: except-a-field-of-a-key-of-using
-- dialect: spark
CREATE TABLE t (s struct<x: int, y: int>) USING parquet;
CREATE TABLE u (s struct<x: int, y: int>) USING parquet;
SELECT * EXCEPT (u.s.x) FROM t RIGHT JOIN u USING (s);
--= result
--=   s <- default.u.s[y] I
--=   rows default.t.s JOIN, default.u.s JOIN

-- case: explode-a-map-of-two-arrays
-- dialect: spark
CREATE TABLE t (a array<int>, b array<int>) USING parquet;
SELECT posexplode(map_from_arrays(a, b)) FROM t;
--= result
--=   pos <-
--=   key <- default.t.a T
--=   value <- default.t.b T

-- case: a-repeated-field-of-a-view-keeps-its-name
-- dialect: spark
CREATE TABLE t (a int, b int) USING parquet;
CREATE VIEW v AS SELECT named_struct('k', a, 'k', b) AS s FROM t;
CREATE FUNCTION second_of(p STRUCT<x: INT, y: INT>) RETURNS INT RETURN p.y;
SELECT second_of(s) AS y, s.* FROM v;
--= result
--=   y <- default.v.s[k] I
--=   k <- default.v.s[k] I
--=   k <- default.v.s[k] I

-- case: repeated-fields-in-one-statement-stay-apart
-- dialect: spark
CREATE TABLE t (a int, b int) USING parquet;
SELECT s.* FROM (SELECT named_struct('k', a, 'k', b) AS s FROM t);
--= result
--=   k <- default.t.a I
--=   k <- default.t.b I

-- case: a-field-may-have-a-number-sign-in-its-name
-- dialect: spark
CREATE TABLE t (s struct<k: int, `k#1`: int>) USING parquet;
SELECT s.`k#1` AS n FROM t;
--= result
--=   n <- default.t.s[k#1] I

-- case: a-mapped-array-that-orders-a-window-feeds-an-output
-- dialect: spark
CREATE TABLE t (a array<int>, b int) USING parquet;
SELECT row_number() OVER (ORDER BY e) AS n FROM t LATERAL VIEW explode(transform(a, x -> b)) z AS e;
--= result
--=   n <- default.t.a WINDOW, default.t.b WINDOW
