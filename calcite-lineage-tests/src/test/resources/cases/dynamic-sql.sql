-- case: format-with-constant-names
-- dialect: postgres
CREATE TABLE city (name text, pop int); CREATE TABLE ask (n int, go boolean);
CREATE FUNCTION big(p int, go boolean) RETURNS TABLE (nm text, lim int) LANGUAGE plpgsql AS $$
DECLARE t text := 'city';
BEGIN
  IF go THEN RETURN QUERY EXECUTE format('SELECT %I, $1 FROM %I WHERE pop > $1', 'name', t) USING p; END IF;
END $$;
SELECT b.* FROM ask, big(n, go) b;
--= nm <- city.name I
--= lim <- ask.n I
--= indirect FILTER city.pop, FILTER ask.n, FILTER ask.go
--= status ANALYZED

-- case: alternatives-merge
-- dialect: postgres
CREATE TABLE live (v int); CREATE TABLE old (v int);
CREATE FUNCTION f(p boolean) RETURNS SETOF int LANGUAGE plpgsql AS $$
BEGIN RETURN QUERY EXECUTE 'SELECT v FROM ' || CASE WHEN p THEN 'live' ELSE 'old' END; END $$;
SELECT * FROM f(true);
--= f <- live.v I, old.v I
--= status ANALYZED

-- case: optional-suffix-names-another-table
-- dialect: tsql
CREATE TABLE sale (v int); CREATE TABLE sale_old (v int);
GO
CREATE PROC p @old bit AS
DECLARE @sql nvarchar(max) = N'SELECT v FROM sale'
IF @old = 1 SET @sql += N'_old'
EXEC (@sql)
--= v <- sale.v I, sale_old.v I
--= status ANALYZED

-- case: choices-by-one-condition-go-together
-- dialect: tsql
CREATE TABLE raw (at int, v int); CREATE TABLE hourly (hour int, total int);
GO
CREATE PROC p @raw bit AS
DECLARE @col nvarchar(99) = CASE WHEN @raw = 1 THEN 'r.v' ELSE 'h.total' END, @from nvarchar(99)
IF @raw = 1 SET @from = 'dbo.raw AS r /* every sample */' ELSE SET @from = 'hourly h'
EXEC ('SELECT ' + @col + ' AS v FROM ' + @from)
--= v <- raw.v I, hourly.total I
--= status ANALYZED

-- case: optional-filters
-- dialect: tsql
CREATE TABLE t (v int, a int, b int); CREATE TABLE u (id int, c int);
GO
CREATE PROC p @a int, @b int, @c int AS
DECLARE @sql nvarchar(max) = N'SELECT v FROM t'
IF @c IS NOT NULL SET @sql += ' JOIN u ON u.id = t.v'
SET @sql += ' WHERE 1 = 1'
IF @a IS NOT NULL SET @sql = @sql + ' AND a = @a'
SET @sql += CASE WHEN @b IS NULL THEN '' ELSE ' AND b = @b' END + IIF(@c > 0, ' AND u.c = @c', '')
EXEC sp_executesql @sql, N'@a int, @b int, @c int', @a, @b, @c
--= v <- t.v I
--= indirect JOIN u.id, JOIN t.v, FILTER t.a, FILTER t.b, FILTER u.c
--= status ANALYZED

-- case: output-parameter-of-sp-executesql
-- dialect: tsql
CREATE TABLE t (v int); CREATE TABLE dst (v int);
DECLARE @n int, @t sysname = 't'
DECLARE @sql nvarchar(max) = REPLACE(N'SELECT @m = MAX(v) FROM {t}', '{t}', QUOTENAME(@t))
EXEC sp_executesql @sql, N'@m int OUTPUT', @m = @n OUTPUT
INSERT dst VALUES (@n)
--= dst.v <- t.v A
--= status ANALYZED

-- case: insert-exec-into-a-table-variable
-- dialect: tsql
CREATE TABLE t (v int);
GO
CREATE PROC p AS
DECLARE @r TABLE (n int)
INSERT @r EXEC ('SELECT v FROM t')
SELECT n FROM @r
--= n <- t.v I
--= status ANALYZED

-- case: list-started-by-coalesce
-- dialect: tsql
CREATE TABLE t (a int, b int);
DECLARE @cols varchar(99)
SET @cols = COALESCE(@cols + ', ', '') + 'a'
EXEC ('SELECT ' + @cols + ' FROM t')
--= a <- t.a I
--= status ANALYZED

-- case: unknown-value-is-a-hole
-- dialect: postgres
CREATE TABLE t (v int, k text);
CREATE FUNCTION f(p text, dir text) RETURNS SETOF int LANGUAGE plpgsql AS $$
BEGIN RETURN QUERY EXECUTE 'SELECT v FROM t WHERE k = ' || quote_literal(p) || ' ORDER BY v ' || dir; END $$;
SELECT * FROM f('a', 'desc');
--= f <- t.v I
--= indirect FILTER t.k, SORT t.v
--= call f RESOLVED
--= status PARTIALLY_ANALYZED

-- case: holes-for-a-key-and-its-direction
-- dialect: postgres
CREATE TABLE t (v int);
CREATE FUNCTION f(col text, dir text) RETURNS SETOF int LANGUAGE plpgsql AS $$
BEGIN RETURN QUERY EXECUTE 'SELECT v FROM t ORDER BY ' || col || ' ' || dir; END $$;
SELECT * FROM f('v', 'desc');
--= f <- t.v I
--= status PARTIALLY_ANALYZED

-- case: foreach-over-constant-names
-- dialect: postgres
CREATE TABLE a (v int); CREATE TABLE b (v int); CREATE TABLE dst (v int);
DO $$ DECLARE t text; BEGIN
  FOREACH t IN ARRAY ARRAY['a', 'b'] LOOP EXECUTE format('INSERT INTO dst SELECT v FROM %I', t); END LOOP;
END $$;
--= dst.v <- a.v I, b.v I
--= status ANALYZED

-- case: text-that-a-loop-changes-is-reported
-- dialect: tsql
CREATE TABLE part1 (v int); CREATE TABLE dst (v int);
GO
CREATE PROC p AS
DECLARE @i int = 1, @sql varchar(99)
WHILE @i < 9 BEGIN
  SET @sql = 'INSERT dst SELECT v FROM part' + CAST(@i AS varchar)
  EXEC (@sql)
  SET @i += 1
END
--= dst.v <- part1.v I
--= diagnostics DYNAMIC_SQL

-- case: execute-immediate-with-binds
-- dialect: oracle
CREATE TABLE emp (id NUMBER, sal NUMBER); CREATE TABLE ask (id NUMBER); CREATE TABLE dst (v NUMBER);
DECLARE k NUMBER; s NUMBER; c_tab CONSTANT VARCHAR2(9) := 'emp';
BEGIN
  SELECT id INTO k FROM ask;
  EXECUTE IMMEDIATE 'SELECT sal FROM ' || c_tab || ' WHERE id = :1' INTO s USING k;
  EXECUTE IMMEDIATE 'INSERT INTO dst VALUES (:v)' USING s;
END;
/
--= dst.v <- emp.sal I
--= indirect FILTER emp.id, FILTER ask.id
--= status ANALYZED

-- case: open-for-text
-- dialect: oracle
CREATE TABLE emp (ename VARCHAR2(9), deptno NUMBER);
CREATE TYPE names AS TABLE OF VARCHAR2(9);
/
CREATE FUNCTION staff(p NUMBER) RETURN names PIPELINED IS c SYS_REFCURSOR; n VARCHAR2(9);
BEGIN
  OPEN c FOR 'SELECT ename FROM emp WHERE deptno = :d' USING p;
  LOOP FETCH c INTO n; EXIT WHEN c%NOTFOUND; PIPE ROW (n); END LOOP;
END;
/
SELECT * FROM TABLE(staff(1));
--= column_value <- emp.ename I
--= indirect FILTER emp.deptno
--= status ANALYZED

-- case: bigquery-format-with-a-number
-- dialect: bigquery
CREATE TABLE d.t (v INT64, age INT64, k INT64); CREATE TABLE d.m (k INT64);
DECLARE days INT64 DEFAULT 30;
DECLARE top INT64 DEFAULT (SELECT MAX(k) FROM d.m);
EXECUTE IMMEDIATE FORMAT("""SELECT v FROM `%s.t` WHERE age < %d AND k = @k""", 'd', days) USING top AS k;
--= v <- t.v I
--= indirect FILTER t.age, FILTER t.k, FILTER m.k
--= status ANALYZED

-- case: snowflake-result-set-of-text
-- dialect: snowflake
CREATE TABLE t (v INT, k INT);
CREATE PROCEDURE p(wanted INT) RETURNS TABLE () LANGUAGE SQL AS $$
DECLARE q VARCHAR DEFAULT 'SELECT v FROM t WHERE k = ?'; rs RESULTSET;
BEGIN rs := (EXECUTE IMMEDIATE :q USING (wanted)); RETURN TABLE(rs); END; $$;
CALL p(1);
--= v <- t.v I
--= indirect FILTER t.k
--= status ANALYZED

-- case: mysql-prepare
-- dialect: mysql
CREATE TABLE t (v INT, k INT); CREATE TABLE m (k INT);
SET @k = (SELECT k FROM m);
SET @s = CONCAT('SELECT v FROM ', 't', ' WHERE k = ?');
PREPARE q FROM @s;
EXECUTE q USING @k;
--= v <- t.v I
--= indirect FILTER t.k, FILTER m.k
--= status ANALYZED

-- case: spark-execute-immediate
-- dialect: spark
CREATE TABLE t (v INT, k INT);
DECLARE total INT;
EXECUTE IMMEDIATE 'SELECT sum(v) FROM t WHERE k = :k' INTO total USING (5 AS k);
SELECT total AS n;
--= n <- t.v A
--= indirect FILTER t.k
--= status ANALYZED

-- case: hole-in-a-literal-has-the-role-of-its-place
-- dialect: postgres
CREATE TABLE src (name text, id int); CREATE TABLE dst (id int, name text);
DO $$ DECLARE r record; BEGIN
  FOR r IN SELECT * FROM src LOOP
    EXECUTE format('INSERT INTO dst VALUES (%s, %L)', r.id, r.name);
  END LOOP;
END $$;
--= dst.id <- src.id I
--= dst.name <- src.name I
--= indirect
--= status PARTIALLY_ANALYZED

-- case: what-chooses-the-text-filters-the-rows
-- dialect: tsql
CREATE TABLE a (v int); CREATE TABLE b (v int); CREATE TABLE cfg (old bit);
DECLARE @t sysname = 'a'
IF (SELECT old FROM cfg) = 1 SET @t = 'b'
EXEC ('SELECT v FROM ' + @t)
--= v <- a.v I, b.v I
--= indirect FILTER cfg.old
--= status ANALYZED

-- case: unknown-table-name-filters-the-rows
-- dialect: postgres
CREATE TABLE cfg (name text); CREATE TABLE dst (v int);
DO $$ DECLARE t text := (SELECT name FROM cfg); BEGIN
  EXECUTE format('INSERT INTO dst SELECT v FROM %I', t);
END $$;
--= dst.v <- {t}.v I
--= indirect FILTER cfg.name
--= status PARTIALLY_ANALYZED
