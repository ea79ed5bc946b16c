-- case: cursor-loop-keeps-the-roles-of-its-query
-- dialect: tsql
CREATE TABLE src (id int, amt money, live bit);
CREATE TABLE own (id int);
CREATE TABLE dst (id int, amt money);
GO
CREATE PROC dbo.copy AS
DECLARE @id int, @amt money
DECLARE c CURSOR LOCAL FAST_FORWARD FOR SELECT s.id, s.amt FROM src s JOIN own o ON o.id = s.id WHERE live = 1
OPEN c
FETCH NEXT FROM c INTO @id, @amt
WHILE @@FETCH_STATUS = 0
BEGIN
  INSERT dst VALUES (@id, @amt * 2)
  FETCH NEXT FROM c INTO @id, @amt
END
CLOSE c DEALLOCATE c
--= dst.id <- src.id I
--= dst.amt <- src.amt T
--= indirect JOIN own.id, JOIN src.id, FILTER src.live
--= status ANALYZED

-- case: output-parameter-and-return-value
-- dialect: tsql
CREATE TABLE cfg (rate money, code int, k int);
CREATE TABLE log (rate money, code int);
GO
CREATE PROC dbo.get_rate @k int, @rate money OUTPUT AS BEGIN
  SELECT @rate = rate FROM cfg WHERE k = @k
  RETURN (SELECT MAX(code) FROM cfg)
END
GO
DECLARE @r money, @rc int
EXEC @rc = dbo.get_rate 1, @r OUTPUT
INSERT log VALUES (@r, @rc)
--= log.rate <- cfg.rate I
--= log.code <- cfg.code A
--= indirect FILTER cfg.k
--= status ANALYZED

-- case: table-valued-parameter
-- dialect: tsql
CREATE TYPE dbo.Lines AS TABLE (sku int, qty int);
CREATE TABLE cart (item int, n int, live bit);
CREATE TABLE ordered (sku int, qty int);
GO
CREATE PROC dbo.place @lines dbo.Lines READONLY AS INSERT ordered SELECT sku, SUM(qty) FROM @lines GROUP BY sku
GO
DECLARE @l dbo.Lines
INSERT @l SELECT item, n FROM cart WHERE live = 1
EXEC dbo.place @l
--= ordered.sku <- cart.item I
--= ordered.qty <- cart.n A
--= indirect FILTER cart.live, GROUP_BY cart.item
--= status ANALYZED

-- case: temp-tables-are-private
-- dialect: tsql
CREATE TABLE a (x int); CREATE TABLE b (y int); CREATE TABLE out_a (v int); CREATE TABLE out_b (v int);
GO
CREATE PROC one AS SELECT x AS v INTO #t FROM a; INSERT out_a SELECT v FROM #t
GO
CREATE PROC two AS SELECT y AS v INTO #t FROM b; EXEC one; INSERT out_b SELECT v FROM #t
GO
EXEC two
--= out_a.v <- a.x I
--= out_b.v <- b.y I
--= status ANALYZED

-- case: callee-fills-its-callers-temp-table
-- dialect: tsql
CREATE TABLE a (x int); CREATE TABLE dst (v int);
GO
CREATE PROC fill AS INSERT #t SELECT x FROM a
GO
CREATE PROC run AS CREATE TABLE #t (v int); EXEC fill; INSERT dst SELECT v FROM #t
--= dst.v <- a.x I

-- case: insert-exec-takes-the-result-set
-- dialect: tsql
CREATE TABLE sale (shop int, net money, yr int);
CREATE TABLE kept (total money, shop int);
GO
CREATE PROC totals @yr int AS SET NOCOUNT ON; SELECT shop, SUM(net) FROM sale WHERE yr = @yr GROUP BY shop
GO
INSERT kept (shop, total) EXEC totals @yr = 2020
--= kept.shop <- sale.shop I
--= kept.total <- sale.net A
--= indirect FILTER sale.yr, GROUP_BY sale.shop
--= status ANALYZED

-- case: insert-exec-of-a-missing-procedure
-- dialect: tsql
CREATE TABLE kept (total money);
INSERT kept EXEC dbo.gone
--= kept.total <- gone.* I
--= unresolved gone.*
--= status PARTIALLY_ANALYZED

-- case: each-result-set-is-an-output
-- dialect: tsql
CREATE TABLE a (x int, f bit); CREATE TABLE b (y int);
GO
CREATE PROC two_sets AS BEGIN
  IF EXISTS (SELECT 1 FROM a WHERE f = 1) SELECT x FROM a
  SELECT y FROM b
END
GO
EXEC two_sets
--= x <- a.x I
--= y <- b.y I
--= indirect FILTER a.f

-- case: output-clause-into-a-table-variable
-- dialect: tsql
CREATE TABLE stock (id int, qty int, dead bit); CREATE TABLE gone (id int, qty int);
GO
CREATE PROC purge AS BEGIN
  DECLARE @d TABLE (id int, qty int)
  DELETE stock OUTPUT deleted.id, deleted.qty INTO @d WHERE dead = 1
  INSERT gone SELECT * FROM @d
END
--= gone.id <- stock.id I
--= gone.qty <- stock.qty I
--= indirect FILTER stock.dead
--= targets stock, gone

-- case: table-variable-is-updated
-- dialect: tsql
CREATE TABLE emp (id int, name varchar(9), dept int); CREATE TABLE dept (id int, title varchar(9));
GO
CREATE FUNCTION dbo.staff() RETURNS @r TABLE (n int IDENTITY, name varchar(9), dept int, title varchar(9) NULL) AS BEGIN
  INSERT @r (name, dept) SELECT name, dept FROM emp
  UPDATE r SET title = d.title FROM @r r JOIN dept d ON d.id = r.dept
  DELETE FROM @r WHERE name IS NULL
  RETURN
END
GO
SELECT n, name, title FROM dbo.staff()
--= n <-
--= name <- emp.name I
--= title <- dept.title I
--= indirect JOIN dept.id, JOIN emp.dept, FILTER emp.name
--= status ANALYZED

-- case: splitter-with-a-while-loop
-- dialect: tsql
CREATE TABLE post (tags varchar(99), sep char(1));
GO
CREATE FUNCTION dbo.split(@s varchar(max), @d char(1)) RETURNS @t TABLE (item varchar(99)) AS BEGIN
  DECLARE @at int = CHARINDEX(@d, @s)
  WHILE @at > 0 BEGIN
    INSERT @t VALUES (LEFT(@s, @at - 1))
    SET @s = SUBSTRING(@s, @at + 1, LEN(@s))
    SET @at = CHARINDEX(@d, @s)
  END
  RETURN
END
GO
SELECT item FROM post CROSS APPLY dbo.split(tags, sep)
--= item <- post.tags T, post.sep T
--= indirect FILTER post.tags, FILTER post.sep, CONDITIONAL post.tags, CONDITIONAL post.sep

-- case: scalar-function-with-branches
-- dialect: tsql
CREATE TABLE t (a int, b int, k int);
GO
CREATE FUNCTION dbo.pick(@k int, @a int, @b int) RETURNS int AS BEGIN
  DECLARE @r int
  IF @k = 1 SET @r = @a ELSE SET @r = @b + 1
  RETURN @r
END
GO
SELECT dbo.pick(k, a, b) AS v FROM t
--= v <- t.a I, t.b T
--= indirect CONDITIONAL t.k
--= status ANALYZED

-- case: catch-block-writes-too
-- dialect: tsql
CREATE TABLE a (x int); CREATE TABLE b (x int); CREATE TABLE errors (x int, msg varchar(99));
GO
CREATE PROC p AS
DECLARE @x int = (SELECT MAX(x) FROM a)
BEGIN TRY
  BEGIN TRAN
  INSERT b VALUES (@x)
  COMMIT
END TRY
BEGIN CATCH
  IF @@TRANCOUNT > 0 ROLLBACK
  INSERT errors VALUES (@x, ERROR_MESSAGE())
END CATCH
--= b.x <- a.x A
--= errors.x <- a.x A
--= errors.msg <-
--= indirect
--= status ANALYZED

-- case: upsert-by-row-count
-- dialect: tsql
CREATE TABLE kv (k int, v int); CREATE TABLE feed (k int, v int);
GO
CREATE PROC put @k int, @v int AS
UPDATE kv SET v = @v WHERE k = @k
IF @@ROWCOUNT = 0 INSERT kv VALUES (@k, @v)
GO
DECLARE @k int, @v int
SELECT TOP 1 @k = k, @v = v FROM feed
EXEC put @k, @v
--= kv.v <- feed.v I
--= kv.k <- feed.k I
--= indirect FILTER kv.k, FILTER feed.k

-- case: goto-skips-an-assignment
-- dialect: tsql
CREATE TABLE t (a int, b int, k int); CREATE TABLE dst (v int);
GO
CREATE PROC p AS
DECLARE @v int = (SELECT a FROM t)
IF (SELECT k FROM t) = 1 GOTO done
SET @v = (SELECT b FROM t)
done:
INSERT dst VALUES (@v)
--= dst.v <- t.a I, t.b I

-- case: variables-end-with-their-batch
-- dialect: tsql
CREATE TABLE t (a int, b int);
DECLARE @v int = (SELECT a FROM t)
GO
DECLARE @v int
SELECT @v AS v
--= v <-

-- case: procedure-named-by-a-variable
-- dialect: tsql
CREATE TABLE a (x int); CREATE TABLE b (x int);
GO
CREATE PROC dbo.load_b AS INSERT b SELECT x FROM a
GO
DECLARE @p sysname = 'dbo.load_' + 'b'
EXEC @p
--= b.x <- a.x I
--= status ANALYZED

-- case: output-of-a-missing-procedure-is-a-marker
-- dialect: tsql
CREATE TABLE a (x int); CREATE TABLE b (y int);
DECLARE @in int = (SELECT x FROM a), @out int
EXEC dbo.gone @in, @out OUTPUT
INSERT b VALUES (@out)
--= b.y <- gone.@out I, a.x T
--= assumed a.x
--= status PARTIALLY_ANALYZED

-- case: merge-from-a-temp-table
-- dialect: tsql
CREATE TABLE stage (id int, name varchar(9), ok bit); CREATE TABLE dim (id int, name varchar(9));
GO
CREATE OR ALTER PROCEDURE load_dim AS BEGIN
  IF OBJECT_ID('tempdb..#s') IS NOT NULL DROP TABLE #s
  SELECT id, LTRIM(name) AS name INTO #s FROM stage WHERE ok = 1
  CREATE INDEX ix ON #s (id)
  MERGE dim AS d USING #s AS s ON d.id = s.id
  WHEN MATCHED THEN UPDATE SET name = s.name
  WHEN NOT MATCHED THEN INSERT (id, name) VALUES (s.id, s.name);
  DROP TABLE #s
END
--= dim.id <- stage.id I
--= dim.name <- stage.name T
--= indirect FILTER stage.ok, JOIN dim.id, JOIN stage.id
--= status ANALYZED

-- case: temp-table-made-in-either-branch
-- dialect: tsql
CREATE TABLE a (x int); CREATE TABLE b (x int); CREATE TABLE m (k int); CREATE TABLE dst (x int);
GO
CREATE PROC p AS
CREATE TABLE #t (x int)
IF (SELECT k FROM m) = 1 INSERT #t SELECT x FROM a ELSE INSERT #t SELECT x FROM b
INSERT dst SELECT x FROM #t
--= dst.x <- a.x I, b.x I
--= indirect FILTER m.k

-- case: list-is-built-by-a-select
-- dialect: tsql
CREATE TABLE tag (name varchar(9), post int); CREATE TABLE post (id int);
GO
CREATE FUNCTION dbo.tags(@p int) RETURNS varchar(max) AS BEGIN
  DECLARE @s varchar(max)
  SELECT @s = COALESCE(@s + ',', '') + name FROM tag WHERE post = @p
  RETURN @s
END
GO
SELECT dbo.tags(id) AS t FROM post
--= t <- tag.name T
--= indirect FILTER tag.post, FILTER post.id

-- case: cursor-variable
-- dialect: tsql
CREATE TABLE src (a int, k int); CREATE TABLE dst (a int);
GO
CREATE PROC p AS
DECLARE @c CURSOR, @a int
SET @c = CURSOR FOR SELECT a FROM src WHERE k = 1
OPEN @c
WHILE 1 = 1 BEGIN
  FETCH @c INTO @a
  IF @@FETCH_STATUS <> 0 BREAK
  INSERT dst VALUES (@a)
END
--= dst.a <- src.a I
--= indirect FILTER src.k
--= status ANALYZED

-- case: output-without-the-keyword-leaves-the-variable
-- dialect: tsql
CREATE TABLE t (a int, b int);
GO
CREATE PROC p @v int OUTPUT AS SELECT @v = b FROM t
GO
DECLARE @x int = (SELECT a FROM t)
EXEC p @x
SELECT @x AS x
--= x <- t.a I

-- case: early-return-from-a-function
-- dialect: tsql
CREATE TABLE t (a int, off bit);
GO
CREATE FUNCTION dbo.f(@off bit, @a int) RETURNS @r TABLE (v int) AS BEGIN
  IF @off = 1 RETURN
  ;WITH c AS (SELECT @a AS v) INSERT @r SELECT v FROM c
  RETURN
END
GO
SELECT v FROM t OUTER APPLY dbo.f([off], a)
--= v <- t.a I
--= indirect FILTER t.off

-- case: nested-result-sets-reach-the-client
-- dialect: tsql
CREATE TABLE t (a int, k int); CREATE TABLE m (k int);
GO
CREATE PROC inner_p @k int = 0 AS SELECT a FROM t WHERE k = @k
GO
CREATE PROC outer_p AS DECLARE @k int = (SELECT k FROM m); EXECUTE inner_p @k
GO
EXEC outer_p
--= a <- t.a I
--= indirect FILTER t.k, FILTER m.k
--= status ANALYZED

-- case: temp-table-is-altered-and-emptied
-- dialect: tsql
CREATE TABLE a (x int); CREATE TABLE b (y int); CREATE TABLE dst (x int, z int);
GO
CREATE PROC p AS
SELECT x INTO #t FROM a
TRUNCATE TABLE #t
INSERT #t SELECT y FROM b
ALTER TABLE #t ADD z int
UPDATE #t SET z = x * 2
INSERT dst SELECT * FROM #t
--= dst.x <- b.y I
--= dst.z <- b.y T
--= status ANALYZED

-- case: table-valued-parameter-of-a-function
-- dialect: tsql
CREATE TYPE dbo.Ids AS TABLE (id int);
CREATE TABLE t (id int, v int); CREATE TABLE picked (id int);
GO
CREATE FUNCTION dbo.f(@ids dbo.Ids READONLY) RETURNS TABLE RETURN SELECT v FROM t JOIN @ids i ON i.id = t.id
GO
DECLARE @i dbo.Ids
INSERT @i SELECT id FROM picked
SELECT v FROM dbo.f(@i)
--= v <- t.v I
--= indirect JOIN t.id, JOIN picked.id
--= status ANALYZED

-- case: identity-is-no-source
-- dialect: tsql
CREATE TABLE head (id int IDENTITY, who int); CREATE TABLE line (head int);
GO
CREATE PROC p @who int AS
INSERT head (who) VALUES (@who)
INSERT line VALUES (SCOPE_IDENTITY())
--= head.who <-
--= line.head <-
--= status ANALYZED

-- case: global-temp-table-between-procedures
-- dialect: tsql
CREATE TABLE a (x int); CREATE TABLE dst (x int);
GO
CREATE PROC p AS SELECT x INTO ##g FROM a; INSERT dst SELECT x FROM ##g
--= dst.x <- a.x I
--= status ANALYZED

-- case: function-fills-its-table-from-another
-- dialect: tsql
CREATE TABLE t (a int, k int);
GO
CREATE FUNCTION dbo.g(@k int) RETURNS TABLE AS RETURN SELECT a FROM t WHERE k = @k
GO
CREATE FUNCTION dbo.f(@k int = 1) RETURNS @r TABLE (v int PRIMARY KEY, twice AS v * 2) AS BEGIN
  DECLARE @s TABLE (a int)
  INSERT INTO @s SELECT * FROM dbo.g(@k)
  INSERT INTO @r SELECT MAX(a) FROM @s
  RETURN
END
GO
SELECT * FROM dbo.f(DEFAULT)
--= v <- t.a A
--= twice <- t.a A
--= indirect FILTER t.k
--= status ANALYZED

-- case: row-by-row-over-a-table-variable
-- dialect: tsql
CREATE TABLE src (id int, v int); CREATE TABLE dst (v int);
GO
CREATE PROC p AS
DECLARE @q TABLE (id int, v int)
DECLARE @id int, @v int
INSERT @q SELECT id, v FROM src
WHILE EXISTS (SELECT 1 FROM @q) BEGIN
  SELECT TOP 1 @id = id, @v = v FROM @q
  INSERT dst VALUES (@v)
  DELETE @q WHERE id = @id
END
--= dst.v <- src.v I
--= indirect FILTER src.id, CONDITIONAL src.id

-- case: merge-output-into-a-table
-- dialect: tsql
CREATE TABLE src (id int, v int); CREATE TABLE dim (id int, v int); CREATE TABLE log (op varchar(9), id int);
GO
CREATE PROC p AS
MERGE dim d USING src s ON s.id = d.id WHEN MATCHED THEN UPDATE SET v = s.v OUTPUT $action, s.id INTO log;
--= dim.v <- src.v I
--= log.op <-
--= log.id <- src.id I
--= status ANALYZED

-- case: procedure-in-another-schema-finds-its-own-tables
-- dialect: tsql
CREATE TABLE etl.t (a int); CREATE TABLE dbo.t (b int); CREATE TABLE dbo.dst (v int);
GO
CREATE PROC etl.p AS INSERT dst SELECT * FROM t
GO
EXEC etl.p
--= dbo.dst.v <- etl.t.a I
--= status ANALYZED

-- case: select-into-a-permanent-table
-- dialect: tsql
CREATE TABLE t (a int); CREATE TABLE dst (a int);
GO
CREATE PROC p AS
DROP TABLE IF EXISTS dbo.stage
SELECT a INTO dbo.stage FROM t
INSERT dst SELECT a FROM dbo.stage
--= stage.a <- t.a I
--= dst.a <- stage.a I
--= status ANALYZED

-- case: same-procedure-called-twice-into-two-tables
-- dialect: tsql
CREATE TABLE m (a int, b int); CREATE TABLE x (v int); CREATE TABLE y (v int);
GO
CREATE PROC echo @v int AS SELECT @v AS v
GO
CREATE PROC p AS
DECLARE @a int, @b int
SELECT @a = a, @b = b FROM m
INSERT x EXEC echo @a
INSERT y EXEC echo @b
--= x.v <- m.a I
--= y.v <- m.b I
--= status ANALYZED

-- case: temp-table-made-anew-with-other-columns
-- dialect: tsql
CREATE TABLE a (x int); CREATE TABLE b (y int); CREATE TABLE dst (v int);
SELECT x INTO #t FROM a
GO
DROP TABLE #t
GO
SELECT y INTO #t FROM b
INSERT dst SELECT * FROM #t
--= dst.v <- b.y I
--= status ANALYZED

-- case: computed-column-of-a-temp-table
-- dialect: tsql
CREATE TABLE t (a int, b int);
CREATE TABLE #s (a int, b int, twice AS a * 2)
INSERT #s SELECT a, b FROM t
SELECT twice FROM #s
--= twice <- t.a T
--= status ANALYZED

-- case: a-batch-may-open-with-a-procedures-name
-- dialect: tsql
CREATE TABLE dbo.src (v varchar(9));
CREATE TABLE dbo.dst (v varchar(9));
GO
CREATE PROC copy_over @suffix varchar(9) AS INSERT dbo.dst (v) SELECT v + @suffix FROM dbo.src
GO
copy_over 'x'
--= dst.v <- src.v T
--= status ANALYZED
