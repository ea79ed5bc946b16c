-- case: an-action-that-writes-into-a-table
-- dialect: oracle
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
ALTER TABLE t ENABLE CONSTRAINT k EXCEPTIONS INTO other;
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-constraint-that-writes-into-a-table
-- dialect: oracle
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
ALTER TABLE t ADD CONSTRAINT k UNIQUE (a) EXCEPTIONS INTO other;
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-harmless-statement-that-writes-into-a-table
-- dialect: oracle
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
ANALYZE TABLE t LIST CHAINED ROWS INTO other;
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-name-that-is-no-table-lowers-nothing
-- dialect: oracle
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
ANALYZE TABLE t LIST CHAINED ROWS INTO elsewhere;
--= status IGNORED

-- case: an-invented-tail-of-a-harmless-action
-- dialect: postgres
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
ALTER TABLE t ENABLE MIRRORING FROM other;
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-property-that-names-a-table
-- dialect: postgres
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
CREATE TABLE n (a int) WITH (mirror = public.other);
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-property-that-names-a-temporary-table
-- dialect: tsql
CREATE TABLE #s (a int);
CREATE TABLE n (a int) WITH (SEED_TABLE = #s);
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-keyword-value-is-no-table
-- dialect: tsql
CREATE TABLE page (a int);
CREATE TABLE n (a int) WITH (DATA_COMPRESSION = PAGE);
--= status ANALYZED

-- case: a-role-may-have-the-name-of-a-table
-- dialect: postgres
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
REVOKE SELECT ON t FROM other;
--= status IGNORED

-- case: statistics-name-their-table
-- dialect: postgres
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
CREATE STATISTICS s ON a, b FROM t;
--= status IGNORED

-- case: explain-names-the-tables-of-its-statement
-- dialect: postgres
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
EXPLAIN INSERT INTO other SELECT a FROM t;
--= status IGNORED

-- case: summarize-gives-values-of-its-table
-- dialect: duckdb
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
SUMMARIZE t;
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: an-implied-error-table-is-marked
-- dialect: oracle
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
CREATE TABLE err$_other (a varchar2(99));
INSERT INTO other SELECT a FROM t LOG ERRORS REJECT LIMIT 5;
--= table OTHER
--=   A <- T.A I
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: the-implied-error-table-of-an-update
-- dialect: oracle
CREATE TABLE t (a int, b int);
CREATE TABLE other (a int);
CREATE TABLE err$_t (a varchar2(99));
UPDATE t SET a = b LOG ERRORS;
--= table T
--=   A <- T.B I
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED
