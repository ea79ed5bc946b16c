-- case: references-of-what-flows-nowhere
-- dialect: postgres
CREATE TABLE a (x int, y int, z int);
CREATE TABLE b (p int, q int);
WITH spare AS (SELECT p FROM b) SELECT x FROM (SELECT x, y FROM a) s WHERE EXISTS (SELECT * FROM b);
--= x <- a.x I
--= references a.x, a.y, b.p
--= reads a, b

-- case: star-references-every-column
-- dialect: postgres
CREATE TABLE a (x int, y int);
CREATE TABLE b (p int, q int);
INSERT INTO b (p) SELECT count(*) FROM (SELECT * FROM a) s;
--= b.p <-
--= references a.x, a.y, b.p
--= reads a

-- case: index-references-its-columns
-- dialect: postgres
CREATE TABLE a (x int, y text, z int);
CREATE INDEX ON a (lower(y)) WHERE x > 0;
--= status IGNORED
--= references a.x, a.y

-- case: column-of-several-unknown-tables
-- dialect: ansi
SELECT amount FROM sale s JOIN refund r ON s.id = r.sale_id;
--= amount <- ?.amount I
--= diagnostics UNKNOWN_TABLE, AMBIGUOUS_COLUMN
--= unresolved ?.amount, sale.id, refund.sale_id

-- case: one-unknown-table-owns-what-the-known-lack
-- dialect: ansi
CREATE TABLE sale (id int);
SELECT id, amount FROM sale, refund;
--= id <- sale.id I
--= amount <- refund.amount I
--= assumed
--= unresolved refund.amount

-- case: innermost-open-relation-is-assumed
-- dialect: ansi
SELECT (SELECT max(px) FROM quote) AS top FROM stock;
--= top <- quote.px A
--= assumed quote.px

-- case: known-outer-column-wins
-- dialect: ansi
CREATE TABLE stock (px int);
SELECT (SELECT px FROM quote) AS top FROM stock;
--= top <- stock.px I
--= assumed

-- case: lacking-column-stays-unresolved
-- dialect: postgres
CREATE TABLE t (a int);
SELECT t.b FROM t WHERE c > 0;
--= b <- t.b I
--= unresolved t.b, t.c
--= diagnostics UNKNOWN_COLUMN
--= status PARTIALLY_ANALYZED

-- case: parameters-are-no-faults
-- dialect: ansi
CREATE TABLE t (a int);
SELECT a, :x AS x, @y AS y, (SELECT 1) AS one FROM t WHERE a IN (?, $1);
--= a <- t.a I
--= x <-
--= y <-
--= one <-
--= status ANALYZED

-- case: bare-name-with-no-table
-- dialect: postgres
SELECT rate * 2 AS twice;
--= twice <-
--= status ANALYZED

-- case: insert-takes-the-select-lists-names
-- dialect: ansi
INSERT INTO dest SELECT a, b + 1 AS c, s.* FROM src s;
--= dest.a <- src.a I
--= dest.c <- src.b T
--= dest.* <- src.* I

-- case: ansi-has-no-lateral-aliases
-- dialect: ansi
SELECT a AS b, b AS c FROM t;
--= b <- t.a I
--= c <- t.b I

-- case: column-comes-before-a-lateral-alias
-- dialect: snowflake
CREATE TABLE t (a INT, b INT);
SELECT a AS b, b AS c, c + 1 AS d FROM t WHERE d > 0;
--= b <- t.a I
--= c <- t.b I
--= d <- t.b T
--= indirect FILTER t.b

-- case: alias-of-an-aggregate-is-not-aggregated-again
-- dialect: snowflake
SELECT sum(gross) AS amount, avg(amount) AS mean FROM sale WHERE amount > 0;
--= amount <- sale.gross A
--= mean <- sale.amount A
--= indirect FILTER sale.amount

-- case: alias-of-an-aggregate-is-no-group-key
-- dialect: mysql
SELECT max(paid) AS day FROM sale GROUP BY day;
--= day <- sale.paid A
--= indirect GROUP_BY sale.day

-- case: having-sees-an-alias
-- dialect: hive
SELECT shop, sum(net) AS total FROM sale GROUP BY shop HAVING total > 9;
--= indirect GROUP_BY sale.shop, FILTER sale.net

-- case: having-prefers-the-alias-of-an-aggregate
-- dialect: mysql
CREATE TABLE sale (shop int, qty int, px int);
SELECT shop, sum(qty * px) AS qty FROM sale GROUP BY shop HAVING qty > 9;
--= indirect GROUP_BY sale.shop, FILTER sale.qty, FILTER sale.px

-- case: having-sees-no-alias-in-postgres
-- dialect: postgres
SELECT lower(city) AS town FROM shop GROUP BY 1 HAVING count(town) > 1;
--= indirect GROUP_BY shop.city, FILTER shop.town

-- case: group-by-prefers-the-column
-- dialect: postgres
CREATE TABLE t (a int, b int);
SELECT min(b) AS m, a + 1 AS b FROM t GROUP BY a, b ORDER BY b;
--= indirect GROUP_BY t.a, GROUP_BY t.b, SORT t.a

-- case: group-by-prefers-the-alias
-- dialect: bigquery
CREATE TABLE d.t (a INT64, b INT64);
SELECT a + 1 AS b FROM d.t GROUP BY b;
--= indirect GROUP_BY t.a

-- case: group-by-an-alias
-- dialect: oracle
SELECT TRUNC(paid) AS pay_day, COUNT(*) AS n FROM sale GROUP BY pay_day;
--= indirect GROUP_BY sale.paid

-- case: sort-expression-sees-only-columns
-- dialect: tsql
SELECT code AS name FROM part ORDER BY LEN(name);
--= indirect SORT part.name

-- case: sort-expression-sees-the-alias-first
-- dialect: trino
CREATE TABLE part (code VARCHAR, name VARCHAR);
SELECT code AS name FROM part ORDER BY length(name);
--= indirect SORT part.code

-- case: aggregate-in-order-by-sees-the-column
-- dialect: trino
SELECT k, sum(a + b) AS a FROM t GROUP BY k ORDER BY max(a);
--= indirect GROUP_BY t.k, SORT t.a

-- case: first-position-is-in-the-star
-- dialect: ansi
SELECT t.*, u.b FROM t, u ORDER BY 1;
--= indirect SORT t.*
--= assumed

-- case: group-by-all
-- dialect: duckdb
SELECT shop, year(paid) AS y, sum(net) AS total, total * 2 AS twice FROM sale GROUP BY ALL ORDER BY ALL;
--= indirect GROUP_BY sale.shop, GROUP_BY sale.paid, SORT sale.shop, SORT sale.paid, SORT sale.net

-- case: schema-tells-tables-of-one-name-apart
-- dialect: postgres
SELECT live.t.a, old.t.a AS b FROM live.t, old.t;
--= a <- live.t.a I
--= b <- old.t.a I

-- case: column-list-of-an-alias
-- dialect: postgres
CREATE TABLE t (a int, b int);
SELECT * FROM t AS s (x);
--= x <- t.a I
--= b <- t.b I

-- case: alias-of-a-join
-- dialect: postgres
CREATE TABLE a (x int);
CREATE TABLE b (y int);
SELECT j.y FROM (a JOIN b ON x = y) AS j;
--= y <- b.y I
--= indirect JOIN a.x, JOIN b.y

-- case: inner-cte-hides-the-outer
-- dialect: ansi
WITH c AS (SELECT a FROM t) SELECT a FROM (WITH c AS (SELECT a + b AS a FROM c, (SELECT b FROM u) v) SELECT a FROM c) s;
--= a <- t.a T, u.b T

-- case: star-through-a-union-of-unknown-tables
-- dialect: ansi
WITH every AS (SELECT * FROM jan UNION ALL SELECT * FROM feb) SELECT net FROM every;
--= net <- jan.net I, feb.net I

-- case: search-path
-- dialect: postgres
CREATE TABLE a.t (x int);
CREATE TABLE b.t (x int);
SET search_path = b, a;
SELECT x FROM t;
--= x <- b.t.x I
--= status ANALYZED

-- case: system-catalogs-are-known
-- dialect: postgres
SELECT c.relname, i.column_name FROM pg_class c JOIN information_schema.columns i ON i.table_name = c.relname;
--= status ANALYZED
--= unresolved

-- case: user-table-is-no-dictionary-view
-- dialect: oracle
SELECT a.login, o.object_id FROM user_accounts a, user_objects o;
--= login <- user_accounts.login I
--= object_id <- user_objects.object_id I
--= unresolved user_accounts.login

-- case: dataset-named-as-a-function-prefix
-- dialect: bigquery
SELECT NET.HOST(url) AS host FROM net.visit;
--= host <- net.visit.url T
--= unresolved net.visit.url

-- case: ambiguous-column
-- dialect: postgres
CREATE TABLE a (k int);
CREATE TABLE b (k int);
SELECT k FROM a, b;
--= k <- a.k I, b.k I
--= assumed a.k, b.k
--= diagnostics AMBIGUOUS_COLUMN

-- case: self-join-of-an-unknown-table
-- dialect: ansi
SELECT name FROM emp e JOIN emp m ON m.id = e.boss;
--= name <- emp.name I
--= assumed

-- case: unknown-tables-behind-subqueries
-- dialect: ansi
SELECT v FROM (SELECT * FROM a) x, (SELECT * FROM b) y;
--= v <- ?.v I

-- case: closed-subquery-leaves-the-name-to-the-unknown-table
-- dialect: ansi
SELECT v, k FROM (SELECT k FROM a) x, b;
--= v <- b.v I
--= k <- a.k I

-- case: column-lost-behind-a-star
-- dialect: postgres
CREATE TABLE t (a int);
SELECT x.v FROM (SELECT * FROM t) x;
--= v <- t.v I
--= unresolved t.v
--= references t.a, t.v

-- case: column-that-a-function-lacks
-- dialect: postgres
CREATE FUNCTION f() RETURNS TABLE (a int) LANGUAGE sql AS 'SELECT 1';
SELECT r.v FROM f() r;
--= v <- public.f.v I
--= diagnostics UNKNOWN_COLUMN

-- case: excepted-column-is-the-other-tables
-- dialect: bigquery
SELECT v FROM (SELECT * EXCEPT (v) FROM d.a), d.b;
--= v <- b.v I

-- case: replaced-column-under-a-second-star
-- dialect: bigquery
WITH c AS (SELECT * REPLACE (LOWER(mail) AS mail) FROM d.t), e AS (SELECT * FROM c) SELECT mail, id FROM e;
--= mail <- t.mail T
--= id <- t.id I

-- case: using-over-unknown-tables
-- dialect: ansi
SELECT * FROM a JOIN b USING (k) JOIN c USING (j);
--= j <- ?.j I
--= k <- a.k I
--= * <- a.* I
--= * <- b.* I
--= * <- c.* I

-- case: column-named-as-a-keyword
-- dialect: ansi
SELECT date, year, value, name, position, text, user, timestamp, key FROM t;
--= date <- t.date I
--= year <- t.year I
--= value <- t.value I
--= name <- t.name I
--= position <- t.position I
--= text <- t.text I
--= user <- t.user I
--= timestamp <- t.timestamp I
--= key <- t.key I

-- case: column-named-as-a-tables-alias
-- dialect: ansi
SELECT s FROM src s;
--= s <- src.s I

-- case: column-named-as-its-table
-- dialect: bigquery
CREATE TABLE d.status (status STRING, id INT64);
SELECT s.status, UPPER(status) AS u FROM d.status s;
--= status <- status.status I
--= u <- status.status T

-- case: three-part-names
-- dialect: tsql
SELECT Sales.dbo.t.a, dbo.t.b, t.c FROM Sales.dbo.t;
--= a <- sales.dbo.t.a I
--= b <- sales.dbo.t.b I
--= c <- sales.dbo.t.c I

-- case: use-names-the-database
-- dialect: snowflake
-- spelling: exact
USE DATABASE dw;
USE SCHEMA raw;
CREATE VIEW v AS SELECT a FROM t;
--= DW.RAW.V.A <- DW.RAW.T.A I

-- case: later-definition-is-used
-- dialect: postgres
CREATE TABLE d (a int, b int);
-- file: z.sql
INSERT INTO d SELECT * FROM s;
CREATE TABLE s (x int, y int);
INSERT INTO d SELECT * FROM s;
--= d.a <- s.x I
--= d.b <- s.y I

-- case: view-of-an-unknown-star
-- dialect: postgres
CREATE VIEW v AS SELECT *, 1 AS one FROM t;
SELECT a, one FROM v;
--= a <- v.a I
--= one <- v.one I
--= status ANALYZED

-- case: view-with-a-column-list-over-a-star
-- dialect: postgres
CREATE VIEW v (a, b) AS SELECT x, t.* FROM t;
--= v.a <- t.x I
--= v.b <- t.* I

-- case: view-keeps-a-structs-fields
-- dialect: bigquery
CREATE VIEW d.v AS SELECT STRUCT(a AS x, b AS y) AS s FROM d.t;
SELECT s.* FROM d.v;
--= x <- v.s.x I
--= y <- v.s.y I

-- case: invisible-column
-- dialect: mysql
CREATE TABLE t (a int, b int INVISIBLE, c int);
CREATE TABLE s (x int, y int INVISIBLE, z int);
INSERT INTO t SELECT * FROM s WHERE y > 0;
--= t.a <- s.x I
--= t.c <- s.z I
--= indirect FILTER s.y
--= status ANALYZED

-- case: hidden-period-columns
-- dialect: tsql
CREATE TABLE t (a int, since datetime2 GENERATED ALWAYS AS ROW START HIDDEN NOT NULL);
SELECT * FROM (SELECT *, since FROM t) s;
--= a <- t.a I
--= since <- t.since I

-- case: lateral-alias-of-its-own-column
-- dialect: snowflake
SELECT TRIM(name) AS name, UPPER(name) AS loud, t.k + 1 AS k, k * 2 AS twice FROM t;
--= name <- t.name T
--= loud <- t.name T
--= k <- t.k T
--= twice <- t.k T

-- case: lateral-alias-that-no-table-could-own
-- dialect: redshift
SELECT a + b AS total, total / c AS share FROM t WHERE total > 0;
--= total <- t.a T, t.b T
--= share <- t.a T, t.b T, t.c T
--= indirect FILTER t.a, FILTER t.b

-- case: selected-column-tells-the-owner-of-a-sort-key
-- dialect: ansi
SELECT a.name FROM a JOIN b ON a.k = b.k GROUP BY name ORDER BY name;
--= indirect JOIN a.k, JOIN b.k, GROUP_BY a.name, SORT a.name

-- case: where-sees-the-column-behind-a-renaming-alias
-- dialect: snowflake
CREATE TABLE t (a INT, b INT);
SELECT a AS b FROM t WHERE b > 0 QUALIFY ROW_NUMBER() OVER (ORDER BY b) = 1;
--= indirect FILTER t.b

-- case: group-by-an-alias-of-a-grouped-expression
-- dialect: postgres
SELECT CASE WHEN kind = 1 THEN label END AS kind, count(*) AS n FROM t GROUP BY kind, label;
--= indirect CONDITIONAL t.kind, GROUP_BY t.kind, GROUP_BY t.label

-- case: qualified-key-of-using-on-an-unknown-table
-- dialect: ansi
SELECT k, b.k AS bk, b.* FROM a LEFT JOIN b USING (k);
--= k <- a.k I
--= bk <- b.k I
--= * <- b.* I

-- case: second-using-key-of-the-first-table
-- dialect: ansi
SELECT j FROM (SELECT k, j FROM a) x JOIN b USING (k) JOIN c USING (j);
--= j <- a.j I

-- case: users-function-is-not-another-vendors-built-in
-- dialect: mysql
CREATE FUNCTION normalize(s text, unused int) RETURNS text RETURN lower(s);
SELECT normalize(name, id) AS n FROM t;
--= n <- t.name T
