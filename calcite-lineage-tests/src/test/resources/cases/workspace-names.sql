-- case: a-use-may-stand-before-its-definition
-- dialect: postgres
CREATE VIEW v AS SELECT * FROM t;
-- file: b.sql
CREATE TABLE t (a int, b int);
-- file: c.sql
SELECT * FROM v;
--= a <- v.a I
--= b <- v.b I
--= status ANALYZED

-- case: the-same-files-definition-wins
-- dialect: postgres
CREATE TABLE t (elsewhere int);
-- file: b.sql
CREATE TABLE t (early int);
CREATE TABLE copy_t AS SELECT * FROM t;
DROP TABLE t;
CREATE TABLE t (late int);
SELECT * FROM copy_t, t;
--= early <- copy_t.early I
--= late <- t.late I

-- case: a-later-alter-wins
-- dialect: postgres
CREATE TABLE t (a int, b int);
-- file: 2.sql
ALTER TABLE t ADD COLUMN c int, DROP COLUMN a;
ALTER TABLE t RENAME COLUMN b TO d;
-- file: 3.sql
SELECT * FROM t;
--= d <- t.d I
--= c <- t.c I

-- case: an-alter-in-a-file-that-is-read-first
-- dialect: tsql
ALTER TABLE dbo.t ADD b int
-- file: tables.sql
CREATE TABLE dbo.t (a int)
-- file: use.sql
SELECT * FROM t
--= a <- t.a I
--= b <- t.b I

-- case: a-teardown-script-leaves-a-name-usable
-- dialect: postgres
CREATE TABLE t (a int);
-- file: teardown.sql
DROP TABLE t;
-- file: use.sql
SELECT a FROM t;
--= a <- t.a I
--= diagnostics DROPPED
--= status ANALYZED

-- case: a-table-dropped-in-the-same-file-is-gone
-- dialect: postgres
CREATE TABLE t (a int);
DROP TABLE t;
SELECT a FROM t;
--= unresolved t.a
--= status PARTIALLY_ANALYZED

-- case: a-renamed-table-keeps-its-columns
-- dialect: postgres
CREATE TABLE t (a int);
ALTER TABLE t RENAME TO u;
SELECT * FROM u;
--= a <- u.a I
--= status ANALYZED

-- case: a-table-rebuilt-from-itself
-- dialect: snowflake
CREATE TABLE t (a INT);
CREATE OR REPLACE TABLE t AS SELECT a, a + 1 AS b FROM t;
--= t.a <- t.a I
--= t.b <- t.a T
--= status ANALYZED

-- case: a-caller-sees-the-replaced-inner-function
-- dialect: postgres
CREATE TABLE t (old_v int, new_v int);
CREATE FUNCTION leaf() RETURNS TABLE (v int) LANGUAGE sql AS 'SELECT old_v FROM t';
CREATE FUNCTION wrapper() RETURNS TABLE (v int) LANGUAGE sql AS 'SELECT v FROM leaf()';
CREATE TABLE early AS SELECT v FROM wrapper();
CREATE OR REPLACE FUNCTION leaf() RETURNS TABLE (v int) LANGUAGE sql AS 'SELECT new_v FROM t';
SELECT v FROM wrapper();
--= v <- t.new_v I

-- case: two-plain-creates-are-both-candidates
-- dialect: postgres
CREATE FUNCTION f() RETURNS TABLE (v int) LANGUAGE sql AS 'SELECT 1';
-- file: b.sql
CREATE FUNCTION f() RETURNS TABLE (v int) LANGUAGE sql AS 'SELECT 2';
-- file: c.sql
SELECT v FROM f();
--= call f AMBIGUOUS

-- case: two-plain-creates-of-one-body-are-one
-- dialect: postgres
CREATE FUNCTION f() RETURNS TABLE (v int) LANGUAGE sql AS 'SELECT 1';
-- file: b.sql
CREATE FUNCTION f() RETURNS TABLE (v int) LANGUAGE sql AS 'SELECT  1';
-- file: c.sql
SELECT v FROM f();
--= call f RESOLVED

-- case: a-schema-is-never-guessed
-- dialect: postgres
CREATE TABLE s.t (a int);
SELECT a FROM t;
--= a <- public.t.a I
--= status PARTIALLY_ANALYZED

-- case: databases-keep-tables-apart
-- dialect: tsql
USE shop
CREATE TABLE dbo.t (a int)
USE mart
CREATE TABLE dbo.t (b int)
SELECT * FROM t, shop.dbo.t u
--= b <- mart.dbo.t.b I
--= a <- shop.dbo.t.a I

-- case: a-synonym-is-looked-through
-- dialect: oracle
CREATE TABLE hr.emp (id NUMBER);
ALTER SESSION SET CURRENT_SCHEMA = hr;
CREATE PUBLIC SYNONYM staff FOR hr.emp;
ALTER SESSION SET CURRENT_SCHEMA = sales;
SELECT id FROM staff;
--= id <- hr.emp.id I
--= status ANALYZED

-- case: an-index-references-its-columns
-- dialect: postgres
CREATE TABLE t (a int, b int);
CREATE INDEX ON t (b);
--= references t.b
--= status IGNORED

-- case: an-updates-target-is-not-its-namesake-in-another-database
-- dialect: tsql
UPDATE Live.dbo.c SET n = s.n FROM Stage.dbo.c s
--= Live.dbo.c.n <- Stage.dbo.c.n I

-- case: a-columns-qualifier-includes-the-database
-- dialect: snowflake
SELECT b.s.t.x FROM a.s.t, b.s.t;
--= x <- b.s.t.x I

-- case: a-synonym-of-a-namesake-in-another-database
-- dialect: tsql
CREATE TABLE Crm.dbo.c (x int)
USE App
CREATE SYNONYM dbo.c FOR Crm.dbo.c
SELECT x FROM dbo.c
--= x <- Crm.dbo.c.x I
--= status ANALYZED

-- case: a-schema-names-the-permanent-table-beside-a-temporary-one
-- dialect: postgres
CREATE TEMP TABLE o AS SELECT a FROM s;
INSERT INTO public.o SELECT a FROM o;
--= public.o.a <- s.a I

-- case: a-call-sees-the-package-just-before-it
-- dialect: oracle
CREATE TABLE t (first_v NUMBER, second_v NUMBER);
CREATE PACKAGE BODY p AS FUNCTION f RETURN NUMBER IS v NUMBER; BEGIN SELECT first_v INTO v FROM t; RETURN v; END; END;
/
CREATE OR REPLACE PACKAGE BODY p AS FUNCTION f RETURN NUMBER IS v NUMBER; BEGIN SELECT second_v INTO v FROM t; RETURN v; END; END;
/
SELECT p.f() AS v FROM dual;
--= v <- t.second_v I

-- case: a-history-table-is-there-at-once
-- dialect: tsql
CREATE TABLE t (a int) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = dbo.h));
SELECT * FROM dbo.h
--= a <- h.a I
--= status ANALYZED

-- case: a-recursive-cte-named-as-a-table-of-another-schema
-- dialect: tsql
CREATE TABLE hr.emp (id int, boss int, name varchar(9));
WITH emp AS (SELECT id, name AS top_name FROM hr.emp UNION ALL SELECT e.id, m.top_name FROM hr.emp e JOIN emp m ON e.boss = m.id)
SELECT top_name FROM emp
--= top_name <- hr.emp.name I
--= status ANALYZED

-- case: select-into-a-variable-under-a-condition-defines-no-table
-- dialect: postgres
CREATE TABLE v (kept int);
DO $$ DECLARE v int; BEGIN IF true THEN SELECT 1 AS a INTO v; END IF; END $$;
SELECT * FROM v;
--= kept <- v.kept I

-- case: a-scripts-loop-may-define-a-table
-- dialect: tsql
CREATE TABLE s (a int);
WHILE @i < 3 BEGIN SELECT a INTO dbo.staged FROM s END
SELECT * FROM dbo.staged
--= a <- staged.a I
--= status ANALYZED

-- case: a-user-variable-in-another-letter-case
-- dialect: mysql
CREATE PROCEDURE p() INSERT INTO d (v) VALUES (@total);
SET @Total = (SELECT a FROM t);
CALL p();
--= d.v <- t.a I
