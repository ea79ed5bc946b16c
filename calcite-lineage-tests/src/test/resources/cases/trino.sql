-- case: unnest-of-a-map-with-ordinality
-- dialect: trino
SELECT k, v, n FROM t CROSS JOIN UNNEST(t.m) WITH ORDINALITY AS u (k, v, n);
--= k <- t.m T
--= v <- t.m T
--= n <-

-- case: unnest-of-built-arrays
-- dialect: trino
SELECT u.k, u.v FROM t CROSS JOIN UNNEST(ARRAY['a', 'b'], ARRAY[t.a, t.b]) AS u (k, v);
--= k <-
--= v <- t.a T, t.b T

-- case: cast-names-a-rows-fields
-- dialect: trino
SELECT r.y AS y, r[1] AS x FROM (SELECT CAST(ROW(a, b) AS ROW(x INT, y INT)) AS r FROM t);
--= y <- t.b T
--= x <- t.a T

-- case: reduce
-- dialect: trino
SELECT reduce(items, 0, (s, x) -> s + x.px * rate, s -> s) AS total, date_diff('day', day, b) AS d, "$path" AS file FROM t;
--= total <- t.items.px T, t.rate T
--= d <- t.day T, t.b T
--= file <-

-- case: names-by-position
-- dialect: trino
SELECT a, a + 1 FROM t;
--= a <- t.a I
--= _col1 <- t.a T

-- case: exclude-columns
-- dialect: trino
CREATE TABLE t (a INT, b INT);
SELECT * FROM TABLE(exclude_columns(input => TABLE(t), columns => DESCRIPTOR(a)));
--= b <- t.b I
--= status ANALYZED

-- case: row-expanded-with-names
-- dialect: trino
CREATE TABLE t (r ROW(a INT, b INT));
SELECT r.* AS (x, y) FROM t;
--= x <- t.r.a I
--= y <- t.r.b I
