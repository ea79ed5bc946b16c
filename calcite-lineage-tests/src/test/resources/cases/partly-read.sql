-- case: the-keys-of-a-built-map
-- dialect: spark
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
SELECT map_keys(map(a, b)) AS k, map_values(map(a, b)) AS v, map_values(map_from_arrays(array(a), array(b))) AS w FROM t;
--= result
--=   k <- default.t.a T
--=   v <- default.t.b T
--=   w <- default.t.b T

-- case: the-keys-of-a-literal-map
-- dialect: duckdb
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
SELECT map_keys(MAP {a: b}) AS k, map_values(map([a], [b])) AS v FROM t;
--= result
--=   k <- main.t.a T
--=   v <- main.t.b T

-- case: the-keys-of-a-map-in-brackets
-- dialect: flink
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
SELECT MAP_KEYS(MAP[a, b]) AS k FROM t;
--= result
--=   k <- t.a T
--= references t.a, t.b

-- case: the-keys-of-a-stored-map
-- dialect: spark
CREATE TABLE t (m map<int, int>);
SELECT map_keys(m) AS k FROM t;
--= result
--=   k <- default.t.m T

-- case: model-dimensions-choose-the-cells
-- dialect: oracle
CREATE TABLE t (p int, d int, m int, n int);
SELECT m, n FROM t MODEL PARTITION BY (p) DIMENSION BY (d) MEASURES (m, n) RULES (m[1] = 0);
--= result
--=   M <- T.M T, T.P CONDITIONAL, T.D CONDITIONAL
--=   N <- T.N I
--=   rows T.P FILTER, T.D FILTER

-- case: a-measure-on-the-left-of-a-model-rule
-- dialect: oracle
CREATE TABLE t (p int, d int, m int, n int);
SELECT m FROM t MODEL DIMENSION BY (d) MEASURES (m, n) RULES UPDATE (m[d = n[1]] = 0);
--= result
--=   M <- T.M T, T.D CONDITIONAL, T.N CONDITIONAL

-- case: a-model-that-returns-updated-rows
-- dialect: oracle
CREATE TABLE t (p int, d int, m int, n int);
SELECT n FROM t MODEL RETURN UPDATED ROWS DIMENSION BY (d) MEASURES (m, n) RULES UPDATE (m[1] = 0);
--= result
--=   N <- T.N I
--=   rows T.D FILTER

-- case: a-pipe-assert-needs-its-columns
-- dialect: bigquery
CREATE TABLE d.t (a INT64, b INT64, c INT64);
CREATE TABLE d.u (top INT64);
FROM d.t |> ASSERT b < (SELECT max(top) FROM d.u), c |> SELECT a;
--= result
--=   a <- d.t.a I
--= reads d.t, d.u
--= references d.t.a, d.t.b, d.t.c, d.u.top

-- case: the-alias-of-using
-- dialect: postgres
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
SELECT j.a, j.*, b FROM t RIGHT JOIN other USING (a) AS j;
--= result
--=   a <- public.other.a I
--=   a <- public.other.a I
--=   b <- public.t.b I
--=   rows public.t.a JOIN, public.other.a JOIN

-- case: the-alias-of-using-adds-nothing-to-a-star
-- dialect: postgres
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
SELECT * FROM t JOIN other USING (a) AS j;
--= result
--=   a <- public.t.a I
--=   b <- public.t.b I
--=   rows public.t.a JOIN, public.other.a JOIN

-- case: duckdb-numbers-repeated-names
-- dialect: duckdb
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
CREATE TABLE n AS SELECT a, b AS a, a + b AS A, 1 AS a_1 FROM t;
--= table main.n
--=   a <- main.t.a I
--=   a_1 <- main.t.b I
--=   A_2 <- main.t.a T, main.t.b T
--=   a_1_1 <-

-- case: repeated-names-are-marked-elsewhere
-- dialect: ansi
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
CREATE TABLE n AS SELECT a, b AS a FROM t;
--= table n
--=   a <- t.a I, t.b I
--= status PARTIALLY_ANALYZED
--= diagnostics COLUMN_MISMATCH

-- case: a-star-over-changes
-- dialect: snowflake
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
SELECT other.* FROM other CHANGES (INFORMATION => DEFAULT) AT (OFFSET => -60);
--= result
--=   A <- PUBLIC.OTHER.A I
--=   METADATA$ACTION <-
--=   METADATA$ISUPDATE <-
--=   METADATA$ROW_ID <-

-- case: drop-schema-drops-its-tables
-- dialect: postgres
CREATE TABLE s.t (old int);
CREATE TABLE kept (k int);
DROP SCHEMA z, s CASCADE;
CREATE SCHEMA s;
CREATE TABLE IF NOT EXISTS s.t (new int);
SELECT * FROM s.t, kept;
--= result
--=   new <- s.t.new I
--=   k <- public.kept.k I

-- case: drop-database-drops-its-tables
-- dialect: mysql
CREATE TABLE s.t (a int);
DROP DATABASE s;
SELECT a FROM s.t;
--= result
--=   a <- s.t.a I unresolved
--= status PARTIALLY_ANALYZED
--= diagnostics UNKNOWN_TABLE

-- case: replacing-a-schema-drops-its-tables
-- dialect: snowflake
CREATE TABLE s.t (old int);
CREATE OR REPLACE SCHEMA s;
CREATE TABLE IF NOT EXISTS t (new int);
SELECT * FROM s.t;
--= result
--=   NEW <- S.T.NEW I

-- case: altering-a-schema-keeps-its-tables
-- dialect: snowflake
CREATE TABLE s.t (old int);
CREATE OR ALTER SCHEMA s;
SELECT * FROM s.t;
--= result
--=   OLD <- S.T.OLD I

-- case: a-migration-that-drops-an-earlier-schema-is-marked
-- dialect: postgres
-- file: V1__make.sql
CREATE TABLE s.t (a int);
-- file: V2__drop.sql
DROP SCHEMA s CASCADE;
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-load-into-a-temporary-table-is-marked
-- dialect: bigquery
CREATE TABLE t (a INT64);
LOAD DATA INTO TEMP TABLE t FROM FILES (uris = ['gs://b/f']);
--= table t
--=   a <- gs://b/f.a I
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: columns-by-a-lambda-are-marked
-- dialect: duckdb
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
SELECT COLUMNS(c -> c LIKE 'a%') FROM t;
--= result
--=   a <- main.t.a I
--=   b <- main.t.b I
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-schema-set-by-dynamic-sql-is-marked
-- dialect: snowflake
EXECUTE IMMEDIATE 'USE SCHEMA s';
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: use-ends-with-its-text-in-tsql
-- dialect: tsql
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
EXEC ('USE master; SELECT 1 AS n');
--= result
--=   n <-

-- case: temporary-tables-that-differ-by-case-are-marked
-- dialect: mysql
CREATE TEMPORARY TABLE work (a int);
CREATE TEMPORARY TABLE Work (b int);
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED
