-- case: a-bare-procedure-name-opens-a-batch
-- dialect: tsql
CREATE TABLE t (a int);
CREATE TABLE u (b int);
GO
CREATE PROCEDURE fill AS INSERT INTO u SELECT a FROM t;
GO
fill
--= table dbo.u
--=   b <- dbo.t.a I

-- case: a-bare-procedure-name-with-a-number
-- dialect: tsql
CREATE TABLE t (a int);
CREATE TABLE u (b int);
GO
CREATE PROCEDURE fill @n int AS INSERT INTO u SELECT a + @n FROM t;
GO
fill 3;
--= table dbo.u
--=   b <- dbo.t.a T

-- case: insert-all-by-name
-- dialect: oracle
CREATE TABLE t (a int, b int);
CREATE TABLE u (b int, a int);
CREATE TABLE v (a int, c int, b int);
INSERT ALL INTO u INTO v BY NAME SELECT a, b FROM t;
--= table U
--=   A <- T.A I
--=   B <- T.B I
--= table V
--=   A <- T.A I
--=   B <- T.B I

-- case: a-default-of-now-reads-no-column
-- dialect: mysql
CREATE TABLE t (a timestamp NULL DEFAULT NOW ON UPDATE NOW);
--= status ANALYZED

-- case: insert-all-with-set
-- dialect: oracle
CREATE TABLE t (a int, b int);
CREATE TABLE u (b int, a int);
INSERT ALL INTO u SET a = b, b = a + 1 SELECT a, b FROM t;
--= table U
--=   A <- T.B I
--=   B <- T.A T
