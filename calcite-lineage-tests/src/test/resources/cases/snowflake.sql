-- case: nested-flattens
-- dialect: snowflake
SELECT l.value:sku::string AS sku, l.index AS pos, o.key AS k FROM cart c, LATERAL FLATTEN(input => c.doc:orders) o, TABLE(FLATTEN(o.value:lines, outer => TRUE)) l;
--= sku <- cart.doc T
--= pos <-
--= k <- cart.doc T
--= no calls

-- case: subscripts-name-no-fields
-- dialect: snowflake
SELECT doc['a'][0].b AS x, doc[0]:c AS y FROM t;
--= x <- t.doc T
--= y <- t.doc T

-- case: level-is-a-column-outside-connect-by
-- dialect: snowflake
SELECT level, l.level AS again FROM log l;
--= level <- log.level I
--= again <- log.level I

-- case: level-in-connect-by
-- dialect: snowflake
SELECT LEVEL AS depth, SYS_CONNECT_BY_PATH(name, '/') AS path FROM emp START WITH boss IS NULL CONNECT BY boss = PRIOR id;
--= depth <-
--= path <- emp.name T
--= indirect FILTER emp.boss, FILTER emp.id

-- case: date-parts
-- dialect: snowflake
SELECT DATEADD(d, n, day) AS a, DATE_TRUNC(month, day) AS b, DATE_PART(epoch_second, ts) AS c, EXTRACT(yyyy, ts) AS e, LAST_DAY(day, week) AS f FROM t;
--= a <- t.n T, t.day T
--= b <- t.day T
--= c <- t.ts T
--= e <- t.ts T
--= f <- t.day T

-- case: star-modifiers
-- dialect: snowflake
CREATE TABLE t (a INT, b INT, c INT);
SELECT * EXCLUDE a REPLACE (b + a AS b) RENAME c AS k, OBJECT_CONSTRUCT(* ILIKE 'c%') AS doc FROM t;
--= b <- t.b T, t.a T
--= k <- t.c I
--= doc <- t.c T

-- case: conditional-functions
-- dialect: snowflake
SELECT IFF(a > 0, b, c) AS x, DECODE(k, 1, d, e) AS y, COUNT_IF(f) OVER () AS z, CONDITIONAL_TRUE_EVENT(g) OVER (ORDER BY ts) AS run FROM t;
--= x <- t.b T, t.c T
--= y <- t.d T, t.e T
--= z <- t.f A
--= run <- t.g T
--= indirect CONDITIONAL t.a, CONDITIONAL t.k, WINDOW t.ts

-- case: pivot-quotes-its-names
-- dialect: snowflake
CREATE TABLE sale (shop INT, q STRING, net INT);
SELECT shop, "'Q1'" AS first FROM sale PIVOT (SUM(net) FOR q IN ('Q1', 'Q2'));
--= shop <- sale.shop I
--= first <- sale.net A
--= status ANALYZED

-- case: unpivot-keeps-the-tables-alias
-- dialect: snowflake
CREATE TABLE t (id INT, a INT, b INT);
SELECT s.id, v FROM t s UNPIVOT (v FOR n IN (a, b));
--= id <- t.id I
--= v <- t.a I, t.b I
--= status ANALYZED

-- case: match-recognize
-- dialect: snowflake
SELECT * FROM tick MATCH_RECOGNIZE (PARTITION BY sym ORDER BY ts MEASURES FIRST(dn.px) AS top, MAX(up.qty) AS most, COUNT(up.*) AS n, MATCH_NUMBER() AS m
  PATTERN (dn+ up+) DEFINE dn AS px < LAG(px), up AS px > LAG(px));
--= sym <- tick.sym I
--= top <- tick.px T
--= most <- tick.qty A
--= n <-
--= m <-

-- case: values-by-number
-- dialect: snowflake
SELECT $2 AS b, column1 AS a FROM (SELECT x, y FROM t) s, VALUES (1);
--= b <- t.y I
--= a <-

-- case: row-generator
-- dialect: snowflake
SELECT SEQ4() AS n, s.value AS part FROM TABLE(GENERATOR(ROWCOUNT => 9)), t, LATERAL SPLIT_TO_TABLE(t.csv, ',') s;
--= n <-
--= part <- t.csv T
--= no calls

-- case: asof-join
-- dialect: snowflake
SELECT q.px FROM trade t ASOF JOIN quote q MATCH_CONDITION (t.ts >= q.ts) ON t.sym = q.sym;
--= indirect JOIN trade.ts, JOIN quote.ts, JOIN trade.sym, JOIN quote.sym

-- case: identifier-names-a-table
-- dialect: snowflake
SET src = 'raw.sale';
SELECT net FROM IDENTIFIER($src);
--= net <- raw.sale.net I

-- case: select-alias-in-a-join-condition
-- dialect: snowflake
CREATE TABLE a (x STRING);
CREATE TABLE b (code STRING);
SELECT UPPER(a.x) AS k FROM a JOIN b ON k = b.code;
--= k <- a.x T
--= indirect JOIN a.x, JOIN b.code
--= status ANALYZED

-- case: flatten-owns-only-its-columns
-- dialect: snowflake
SELECT id, value:a AS a FROM t, LATERAL FLATTEN(doc);
--= id <- t.id I
--= a <- t.doc T

-- case: dynamic-pivot
-- dialect: snowflake
CREATE TABLE sale (shop INT, q STRING, net INT);
SELECT * FROM sale PIVOT (SUM(net) FOR q IN (ANY ORDER BY q));
--= shop <- sale.shop I
--= * <- sale.net A

-- case: lambda-with-a-path
-- dialect: snowflake
SELECT TRANSFORM(items, i -> i:px * rate) AS l, FILTER(items, i INT -> i > lim) AS f FROM t;
--= l <- t.items T, t.rate T
--= f <- t.items T, t.lim T

-- case: stream-reads-its-table
-- dialect: snowflake
CREATE TABLE t (a INT);
CREATE STREAM s ON TABLE t;
SELECT a FROM s WHERE METADATA$ACTION = 'INSERT';
--= a <- s.a I
--= status ANALYZED
