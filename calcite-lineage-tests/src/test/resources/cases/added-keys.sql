-- case: a-unique-index
-- dialect: postgres
CREATE TABLE s (x int, y int);
CREATE TABLE t (a int, b int);
CREATE UNIQUE INDEX i ON t (a);
INSERT INTO t SELECT x, y FROM s ON CONFLICT DO NOTHING;
--= table public.t
--=   a <- public.s.x I
--=   b <- public.s.y I
--=   rows public.t.a JOIN, public.s.x JOIN

-- case: a-plain-index-is-no-key
-- dialect: postgres
CREATE TABLE s (x int, y int);
CREATE TABLE t (a int, b int);
CREATE INDEX i ON t (a);
INSERT INTO t SELECT x, y FROM s ON CONFLICT DO NOTHING;
--= table public.t
--=   a <- public.s.x I
--=   b <- public.s.y I

-- case: an-included-column-is-no-key
-- dialect: postgres
CREATE TABLE s (x int, y int);
CREATE TABLE t (a int, b int);
CREATE UNIQUE INDEX i ON t (abs(b)) INCLUDE (a);
INSERT INTO t SELECT x, y FROM s ON CONFLICT DO NOTHING;
--= table public.t
--=   a <- public.s.x I
--=   b <- public.s.y I
--=   rows public.t.b JOIN, public.s.y JOIN

-- case: an-added-constraint
-- dialect: postgres
CREATE TABLE s (x int, y int);
CREATE TABLE t (a int, b int);
ALTER TABLE ONLY t ADD CONSTRAINT k PRIMARY KEY (b);
INSERT INTO t SELECT x, y FROM s ON CONFLICT ON CONSTRAINT k DO NOTHING;
--= table public.t
--=   a <- public.s.x I
--=   b <- public.s.y I
--=   rows public.t.b JOIN, public.s.y JOIN

-- case: a-key-added-beside-a-column
-- dialect: mysql
CREATE TABLE s (x int, y int);
CREATE TABLE t (a int);
ALTER TABLE t ADD COLUMN b int, ADD UNIQUE KEY k (a);
INSERT IGNORE INTO t SELECT x, y FROM s;
--= table t
--=   a <- s.x I
--=   b <- s.y I
--=   rows t.a JOIN, s.x JOIN

-- case: a-key-follows-renames
-- dialect: postgres
CREATE TABLE s (x int, y int);
CREATE TABLE o (k int, b int);
CREATE UNIQUE INDEX i ON o (k);
ALTER TABLE o RENAME COLUMN k TO a;
ALTER TABLE o RENAME TO t;
INSERT INTO t SELECT x, y FROM s ON CONFLICT DO NOTHING;
--= table public.t
--=   a <- public.s.x I
--=   b <- public.s.y I
--=   rows public.t.a JOIN, public.s.x JOIN

-- case: a-key-ends-with-its-table
-- dialect: postgres
CREATE TABLE s (x int, y int);
CREATE TABLE t (a int, b int);
CREATE UNIQUE INDEX i ON t (a);
DROP TABLE t;
CREATE TABLE t (a int, b int);
INSERT INTO t SELECT x, y FROM s ON CONFLICT DO NOTHING;
--= table public.t
--=   a <- public.s.x I
--=   b <- public.s.y I

-- case: a-key-of-another-schema
-- dialect: postgres
CREATE TABLE s (x int, y int);
CREATE TABLE t (a int, b int);
CREATE TABLE z.t (a int);
CREATE UNIQUE INDEX i ON z.t (a);
INSERT INTO t SELECT x, y FROM s ON CONFLICT DO NOTHING;
--= table public.t
--=   a <- public.s.x I
--=   b <- public.s.y I

-- case: a-key-in-a-file-before-its-table
-- dialect: postgres
CREATE UNIQUE INDEX i ON t (a);
-- file: tables.sql
CREATE TABLE s (x int, y int);
CREATE TABLE t (a int, b int);
-- file: load.sql
INSERT INTO t SELECT x, y FROM s ON CONFLICT DO NOTHING;
--= table public.t
--=   a <- public.s.x I
--=   b <- public.s.y I
--=   rows public.t.a JOIN, public.s.x JOIN

-- case: a-key-of-a-temporary-table
-- dialect: postgres
CREATE TABLE s (x int, y int);
CREATE TEMP TABLE t (a int, b int);
CREATE UNIQUE INDEX i ON t (a);
INSERT INTO t SELECT x, y FROM s ON CONFLICT DO NOTHING;
SELECT b FROM t;
--= result
--=   b <- public.s.y I
--=   rows public.s.x JOIN
