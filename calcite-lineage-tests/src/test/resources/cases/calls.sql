-- case: default-from-a-query-free-expression
-- dialect: postgres
CREATE TABLE cfg (lim int); CREATE TABLE t (v int);
CREATE FUNCTION lim() RETURNS int LANGUAGE sql AS 'SELECT lim FROM cfg';
CREATE FUNCTION f(n int DEFAULT lim()) RETURNS SETOF int LANGUAGE sql AS 'SELECT v FROM t WHERE v < n';
SELECT * FROM f();
--= f <- t.v I
--= indirect FILTER t.v, FILTER cfg.lim
--= status ANALYZED

-- case: variadic
-- dialect: postgres
CREATE TABLE t (a int, b int);
CREATE FUNCTION each_of(VARIADIC xs int[]) RETURNS SETOF int LANGUAGE sql AS 'SELECT unnest(xs)';
SELECT e FROM t, each_of(a, b) e;
--= e <- t.a T, t.b T
--= status ANALYZED

-- case: set-returning-function-in-the-select-list
-- dialect: postgres
CREATE TABLE line (order_id int, sku int, qty int); CREATE TABLE orders (id int);
CREATE FUNCTION lines_of(p int) RETURNS TABLE (s int, q int) LANGUAGE sql AS 'SELECT sku, qty FROM line WHERE order_id = p';
SELECT (lines_of(id)).* FROM orders;
--= s <- line.sku I
--= q <- line.qty I
--= indirect FILTER line.order_id, FILTER orders.id
--= call lines_of RESOLVED p=orders.id

-- case: row-parameter
-- dialect: postgres
CREATE TABLE person (first text, last text, age int);
CREATE FUNCTION full_name(p person) RETURNS text LANGUAGE sql AS $$ SELECT p.first || ' ' || p.last $$;
SELECT full_name(x) AS a, x.full_name AS b FROM person x;
--= a <- person.first T, person.last T
--= b <- person.first T, person.last T
--= status ANALYZED

-- case: function-of-one-row-in-from
-- dialect: postgres
CREATE TABLE person (id int, name text);
CREATE FUNCTION by_id(p int) RETURNS person LANGUAGE sql AS 'SELECT * FROM person WHERE id = p';
SELECT name FROM by_id(1);
--= name <- person.name I
--= indirect FILTER person.id
--= call by_id RESOLVED

-- case: mutual-recursion
-- dialect: postgres
CREATE TABLE a (x int); CREATE TABLE b (y int);
CREATE FUNCTION ping(n int) RETURNS TABLE (v int) LANGUAGE plpgsql AS $$
BEGIN RETURN QUERY SELECT x FROM a UNION ALL SELECT p.w + 1 FROM pong(n) p; END $$;
CREATE FUNCTION pong(n int) RETURNS TABLE (w int) LANGUAGE plpgsql AS $$
BEGIN RETURN QUERY SELECT y FROM b UNION ALL SELECT p.v FROM ping(n) p; END $$;
SELECT v FROM ping(1);
--= v <- a.x T, b.y T
--= status ANALYZED

-- case: recursive-scalar
-- dialect: postgres
CREATE TABLE t (n int);
CREATE FUNCTION fact(n int) RETURNS int LANGUAGE plpgsql AS $$
BEGIN IF n < 2 THEN RETURN 1; END IF; RETURN n * fact(n - 1); END $$;
SELECT fact(n) AS f FROM t;
--= f <- t.n T
--= indirect CONDITIONAL t.n
--= status ANALYZED

-- case: recursive-procedure
-- dialect: tsql
CREATE TABLE node (id int, parent int); CREATE TABLE seen (id int);
GO
CREATE PROC walk @id int AS
INSERT seen VALUES (@id)
DECLARE @up int = (SELECT parent FROM node WHERE id = @id)
EXEC walk @up
GO
EXEC walk 1
--= seen.id <- node.parent I
--= indirect FILTER node.id, FILTER node.parent
--= status ANALYZED

-- case: marker-flows-out-of-a-body
-- dialect: postgres
CREATE TABLE t (a int);
CREATE FUNCTION outer_f(p int) RETURNS TABLE (v int) LANGUAGE sql AS 'SELECT g.x FROM gone(p) g';
SELECT v FROM t, outer_f(a);
--= v <- gone.x I, t.a T
--= unresolved gone.x
--= assumed t.a
--= call outer_f RESOLVED
--= status PARTIALLY_ANALYZED

-- case: wrong-argument-count-is-not-found
-- dialect: postgres
CREATE FUNCTION f(a int) RETURNS TABLE (v int) LANGUAGE sql AS 'SELECT a';
SELECT v FROM f(1, 2);
--= v <- f.v I
--= call f NOT_FOUND
--= diagnostics UNKNOWN_ROUTINE

-- case: overloads-told-apart-by-names
-- dialect: postgres
CREATE TABLE one (v int); CREATE TABLE two (v int);
CREATE FUNCTION pick(id int) RETURNS SETOF int LANGUAGE sql AS 'SELECT v FROM one';
CREATE FUNCTION pick(code bigint) RETURNS SETOF int LANGUAGE sql AS 'SELECT v FROM two';
SELECT * FROM pick(code := 1);
--= pick <- two.v I
--= status ANALYZED

-- case: overloads-of-one-family-are-ambiguous
-- dialect: postgres
CREATE TABLE t (n smallint);
CREATE FUNCTION pick(a int) RETURNS TABLE (r int) LANGUAGE sql AS 'SELECT 1';
CREATE FUNCTION pick(a bigint) RETURNS TABLE (r int) LANGUAGE sql AS 'SELECT 2';
SELECT r FROM t, pick(n);
--= r <- pick.r I, t.n T
--= call pick AMBIGUOUS

-- case: two-plain-creates-are-both-candidates
-- dialect: postgres
-- file: a.sql
CREATE FUNCTION f() RETURNS TABLE (r int) LANGUAGE sql AS 'SELECT 1';
-- file: b.sql
CREATE FUNCTION f() RETURNS TABLE (r int) LANGUAGE sql AS 'SELECT 2';
-- file: c.sql
SELECT r FROM f();
--= r <- f.r I
--= call f AMBIGUOUS

-- case: use-before-definition
-- dialect: postgres
-- file: a.sql
CREATE FUNCTION f() RETURNS TABLE (r int) LANGUAGE sql AS 'SELECT * FROM g()';
-- file: b.sql
CREATE FUNCTION g() RETURNS SETOF t LANGUAGE sql AS 'TABLE t';
CREATE TABLE t (v int);
-- file: c.sql
SELECT r FROM f();
--= r <- t.v I
--= status ANALYZED

-- case: dropped-by-a-teardown-script
-- dialect: postgres
-- file: a.sql
CREATE TABLE t (v int);
CREATE FUNCTION f() RETURNS TABLE (r int) LANGUAGE sql AS 'SELECT v FROM t';
-- file: b.sql
DROP FUNCTION f;
-- file: c.sql
SELECT r FROM f();
--= r <- t.v I
--= call f RESOLVED
--= diagnostics DROPPED

-- case: callee-is-replaced-after-its-caller
-- dialect: postgres
CREATE TABLE one (v int); CREATE TABLE two (v int);
CREATE FUNCTION g() RETURNS SETOF int LANGUAGE sql AS 'SELECT v FROM one';
CREATE FUNCTION f() RETURNS SETOF int LANGUAGE sql AS 'SELECT g()';
CREATE OR REPLACE FUNCTION g() RETURNS SETOF int LANGUAGE sql AS 'SELECT v FROM two';
SELECT * FROM f();
--= f <- two.v I

-- case: alter-procedure-replaces-a-stub
-- dialect: tsql
CREATE TABLE t (v int);
GO
IF OBJECT_ID('dbo.p') IS NULL EXEC ('CREATE PROCEDURE dbo.p AS RETURN 0')
GO
ALTER PROCEDURE dbo.p AS SELECT v FROM t
GO
EXEC dbo.p
--= v <- t.v I
--= status ANALYZED

-- case: renamed-function
-- dialect: postgres
CREATE TABLE t (v int);
CREATE FUNCTION f() RETURNS TABLE (r int) LANGUAGE sql AS 'SELECT v FROM t';
ALTER FUNCTION f() RENAME TO g;
SELECT r FROM g();
--= r <- t.v I
--= status ANALYZED

-- case: unused-argument-feeds-nothing
-- dialect: postgres
CREATE TABLE t (a int, b int);
CREATE FUNCTION f(x int, y int) RETURNS TABLE (p int, q int) LANGUAGE sql AS 'SELECT x, sum(y) OVER (ORDER BY x)';
SELECT p FROM t, f(a, b);
--= p <- t.a I
--= indirect

-- case: missing-scalar-function-is-assumed
-- dialect: postgres
CREATE TABLE t (a int);
SELECT util.gone(a) AS v FROM t;
--= v <- t.a T
--= assumed t.a
--= status ANALYZED

-- case: switched-off-inside-a-procedure
-- dialect: tsql
-- option: --no-table-functions
CREATE TABLE t (a int); CREATE TABLE dst (v int);
GO
CREATE FUNCTION dbo.f(@x int) RETURNS TABLE RETURN SELECT @x AS v
GO
CREATE PROC p AS INSERT dst SELECT v FROM t CROSS APPLY dbo.f(a)
--= dst.v <- f.v I, t.a T
--= call f DISABLED
--= status PARTIALLY_ANALYZED

-- case: opaque-procedure-marks-its-outputs
-- dialect: oracle
CREATE TABLE a (x NUMBER); CREATE TABLE b (y NUMBER);
CREATE PACKAGE k AS PROCEDURE p(i NUMBER, o OUT NUMBER); END;
/
DECLARE v NUMBER; w NUMBER := 0;
BEGIN SELECT x INTO v FROM a; k.p(v, w); INSERT INTO b VALUES (w); END;
/
--= b.y <- k.p.o I, a.x T
--= status PARTIALLY_ANALYZED

-- case: user-function-named-like-a-built-in
-- dialect: postgres
CREATE TABLE t (a int, b int);
CREATE FUNCTION util.greatest_of(x int, y int) RETURNS int LANGUAGE sql RETURN x;
CREATE FUNCTION util.round(x int, y int) RETURNS int LANGUAGE sql RETURN y;
SELECT util.greatest_of(a, b) AS g, util.round(a, b) AS r FROM t;
--= g <- t.a I
--= r <- t.b I

-- case: users-aggregate
-- dialect: postgres
CREATE TABLE t (a int, k int);
CREATE AGGREGATE product(int) (SFUNC = int4mul, STYPE = int);
SELECT product(a) AS p FROM t GROUP BY k;
--= p <- t.a A

-- case: scalar-call-that-fits-no-definition-is-assumed
-- dialect: postgres
CREATE TABLE t (a int);
CREATE FUNCTION s(x int) RETURNS int LANGUAGE sql RETURN x;
SELECT s(a, a) AS v FROM t;
--= v <- t.a T
--= assumed t.a
--= status ANALYZED
