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
