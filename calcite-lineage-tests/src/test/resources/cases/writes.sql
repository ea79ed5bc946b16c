-- case: insert-by-position
-- dialect: postgres
CREATE TABLE d (a int, b int, c int);
CREATE TABLE s (c int, b int);
INSERT INTO d SELECT * FROM s;
--= d.a <- s.c I
--= d.b <- s.b I
--= status ANALYZED

-- case: insert-of-too-many-values
-- dialect: postgres
CREATE TABLE d (a int);
CREATE TABLE s (x int, y int);
INSERT INTO d (a) SELECT x, y FROM s;
--= d.a <- s.x I
--= diagnostics COLUMN_MISMATCH

-- case: insert-skips-identity-and-computed-columns
-- dialect: tsql
CREATE TABLE d (id int IDENTITY(1,1), a int, twice AS a * 2, b int);
CREATE TABLE s (x int, y int);
INSERT INTO d SELECT x, y FROM s;
--= d.a <- s.x I
--= d.b <- s.y I
--= status ANALYZED

-- case: insert-values-with-subqueries
-- dialect: ansi
INSERT INTO d (a, b) VALUES ((SELECT max(x) FROM s), DEFAULT), (1, (SELECT y FROM s WHERE z = 1));
--= d.a <- s.x A
--= d.b <- s.y I
--= indirect FILTER s.z

-- case: insert-by-name
-- dialect: duckdb
CREATE TABLE d (a INT, b INT);
INSERT INTO d BY NAME SELECT x AS b FROM s;
--= d.b <- s.x I

-- case: conflict-keys-are-only-references
-- dialect: postgres
CREATE TABLE d (k int, n int, frozen boolean);
CREATE TABLE s (id int, v int);
INSERT INTO d AS cur (k, n) SELECT id, v FROM s ON CONFLICT (k) DO UPDATE SET n = excluded.n WHERE NOT cur.frozen;
--= d.k <- s.id I
--= d.n <- s.v I
--= indirect FILTER d.frozen
--= references d.k, d.n, d.frozen, s.id, s.v

-- case: do-nothing-reads-nothing
-- dialect: postgres
CREATE TABLE d (k int);
CREATE TABLE s (id int);
INSERT INTO d SELECT id FROM s ON CONFLICT (k) DO NOTHING;
--= d.k <- s.id I
--= reads s

-- case: on-duplicate-key-without-definitions
-- dialect: mysql
INSERT INTO tally (k, n) SELECT d.id, d.change FROM delta d ON DUPLICATE KEY UPDATE n = n + VALUES(n), seen = d.stamp;
--= tally.k <- delta.id I
--= tally.n <- delta.change T, tally.n T
--= tally.seen <- delta.stamp I

-- case: on-duplicate-key-with-a-row-alias
-- dialect: mysql
CREATE TABLE tally (k int, n int, m int);
INSERT INTO tally (k, n) VALUES (1, (SELECT max(v) FROM s)) AS new ON DUPLICATE KEY UPDATE m = new.n + n;
--= tally.k <-
--= tally.n <- s.v A
--= tally.m <- s.v A, tally.n T

-- case: update-of-a-row-from-a-subquery
-- dialect: postgres
UPDATE acct SET (lo, hi) = (SELECT min(m.amt), max(m.fee) FROM move m WHERE m.acct = acct.id) WHERE live;
--= acct.lo <- move.amt A
--= acct.hi <- move.fee A
--= indirect FILTER move.acct, FILTER acct.id, FILTER acct.live

-- case: update-from-itself
-- dialect: postgres
UPDATE emp SET boss_name = m.name FROM emp m WHERE emp.boss = m.id;
--= emp.boss_name <- emp.name I
--= indirect FILTER emp.boss, FILTER emp.id

-- case: update-from-itself-in-ansi
-- dialect: ansi
CREATE TABLE emp (id int, boss int, name text, boss_name text);
UPDATE emp SET boss_name = m.name FROM emp m WHERE emp.boss = m.id;
--= emp.boss_name <- emp.name I
--= status ANALYZED

-- case: compound-assignment-reads-the-target
-- dialect: tsql
UPDATE s SET qty += m.qty FROM stock s JOIN move m ON m.sku = s.sku;
--= stock.qty <- stock.qty T, move.qty T

-- case: update-through-a-cte
-- dialect: tsql
WITH c AS (SELECT pos AS p, ROW_NUMBER() OVER (ORDER BY due) + base AS rn FROM job) UPDATE c SET p = rn;
--= job.pos <- job.base T
--= indirect WINDOW job.due

-- case: delete-through-a-cte
-- dialect: tsql
WITH c AS (SELECT ROW_NUMBER() OVER (PARTITION BY mail ORDER BY id) AS rn FROM person) DELETE FROM c WHERE rn > 1;
--= targets person
--= indirect FILTER person.mail, FILTER person.id

-- case: update-of-two-tables
-- dialect: mysql
UPDATE item i JOIN shelf s ON s.id = i.shelf SET i.zone = s.zone, s.load = s.load + i.kg WHERE i.fresh;
--= item.zone <- shelf.zone I
--= shelf.load <- shelf.load T, item.kg T
--= indirect JOIN shelf.id, JOIN item.shelf, FILTER item.fresh

-- case: delete-from-two-tables
-- dialect: mysql
DELETE o, l FROM ord o JOIN line l ON l.ord = o.id JOIN cust c ON c.id = o.cust WHERE c.gone;
--= targets ord, line
--= indirect JOIN line.ord, JOIN ord.id, JOIN cust.id, JOIN ord.cust, FILTER cust.gone

-- case: delete-using
-- dialect: postgres
DELETE FROM line USING ord WHERE ord.id = line.ord AND ord.void;
--= targets line
--= reads line, ord
--= indirect FILTER ord.id, FILTER line.ord, FILTER ord.void

-- case: update-of-an-inline-view
-- dialect: oracle
UPDATE (SELECT e.pay AS old_pay, r.pay AS new_pay FROM emp e JOIN rise r ON r.id = e.id) SET old_pay = new_pay;
--= emp.pay <- rise.pay I
--= indirect JOIN rise.id, JOIN emp.id

-- case: update-of-a-struct-field
-- dialect: bigquery
CREATE TABLE d.site (id INT64, geo STRUCT<lat FLOAT64, lon FLOAT64>);
UPDATE d.site s SET s.geo.lat = f.y FROM d.fix f WHERE f.id = s.id;
--= site.geo <- fix.y I

-- case: merge-with-conditions
-- dialect: oracle
MERGE INTO dim d USING stg s ON (d.k = s.k)
WHEN MATCHED THEN UPDATE SET d.v = NVL(s.v, d.v) WHERE d.h <> s.h DELETE WHERE s.gone = 1
WHEN NOT MATCHED THEN INSERT (d.k, d.v) VALUES (s.k, seq.NEXTVAL);
--= dim.v <- stg.v T, dim.v T
--= dim.k <- stg.k I
--= indirect JOIN dim.k, JOIN stg.k, FILTER dim.h, FILTER stg.h, FILTER stg.gone

-- case: merge-inserts-the-sources-columns
-- dialect: bigquery
MERGE d.dim t USING d.stg s ON t.k = s.k WHEN NOT MATCHED AND live THEN INSERT (k, v) VALUES (k, v);
--= dim.k <- stg.k I
--= dim.v <- stg.v I
--= indirect JOIN dim.k, JOIN stg.k, FILTER stg.live

-- case: merge-with-stars
-- dialect: spark
CREATE TABLE dim (k INT, v INT);
CREATE TABLE stg (op STRING, v INT, k INT);
MERGE INTO dim t USING stg s ON t.k = s.k WHEN MATCHED AND op = 'D' THEN DELETE WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *;
--= dim.k <- stg.k I
--= dim.v <- stg.v I
--= indirect JOIN dim.k, JOIN stg.k, FILTER stg.op

-- case: merge-with-output-into
-- dialect: tsql
MERGE dim AS t USING stg AS s ON t.k = s.k WHEN MATCHED THEN UPDATE SET v = s.v OUTPUT $action, deleted.v, s.k INTO log (act, was, k);
--= dim.v <- stg.v I
--= log.act <-
--= log.was <- dim.v I
--= log.k <- stg.k I

-- case: insert-first
-- dialect: oracle
INSERT FIRST WHEN amt > 9 THEN INTO big (id) VALUES (ref) ELSE INTO small (id, amt) VALUES (ref, amt) SELECT sale_id AS ref, net AS amt FROM sale;
--= big.id <- sale.sale_id I
--= small.id <- sale.sale_id I
--= small.amt <- sale.net I
--= indirect FILTER sale.net

-- case: select-into
-- dialect: postgres
SELECT a, b + 1 AS c INTO made FROM t;
--= public.made.a <- t.a I
--= made.c <- t.b T

-- case: partitions-of-an-unknown-table
-- dialect: hive
INSERT OVERWRITE TABLE fact PARTITION (src = 'web', dt) SELECT id, to_date(ts) FROM raw;
--= fact.id <- raw.id I
--= fact.dt <- raw.ts T
--= fact.src <-

-- case: partition-with-a-column-list
-- dialect: spark
CREATE TABLE fact (id INT, v INT, dt STRING) USING parquet PARTITIONED BY (dt);
INSERT INTO fact PARTITION (dt = '1') (v, id) SELECT a, b FROM raw;
--= fact.v <- raw.a I
--= fact.id <- raw.b I
--= fact.dt <-

-- case: directory-is-a-dataset
-- dialect: hive
CREATE TABLE t (a INT);
INSERT OVERWRITE DIRECTORY '/out/t' SELECT a FROM t;
--= targets /out/t
--= status ANALYZED

-- case: copy-from-a-stage-query
-- dialect: snowflake
CREATE TABLE t (a INT, b INT, f STRING);
COPY INTO t FROM (SELECT s.$1, $2::int, METADATA$FILENAME FROM @raw/in s);
--= t.a <- @raw/in.$1 I
--= t.b <- @raw/in.$2 T
--= t.f <-
--= status ANALYZED

-- case: unload
-- dialect: redshift
CREATE TABLE t (a int, b int);
UNLOAD ('SELECT a FROM t WHERE b > 0') TO 's3://bucket/t' IAM_ROLE default;
--= s3://bucket/t.a <- t.a I
--= indirect FILTER t.b
--= status ANALYZED

-- case: bulk-insert
-- dialect: tsql
CREATE TABLE t (a int);
BULK INSERT t FROM 'in.csv';
--= t.a <- in.csv.a I
--= reads in.csv
--= status ANALYZED

-- case: temporary-table-is-seen-through
-- dialect: postgres
CREATE TEMP TABLE w AS SELECT a FROM t WHERE b > 0;
INSERT INTO d (x) SELECT a FROM w;
--= d.x <- t.a I
--= indirect FILTER t.b

-- case: history-table
-- dialect: tsql
CREATE TABLE dbo.t (a int) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = dbo.t_old));
--= t_old.a <- t.a I

-- case: generated-column
-- dialect: mysql
CREATE TABLE t (a int, b int, c int AS (a + b) STORED);
--= t.c <- t.a T, t.b T

-- case: like-copies-the-columns
-- dialect: postgres
CREATE TABLE a (x int);
CREATE TABLE b (LIKE a, y int);
CREATE TABLE c (z int) INHERITS (b);
SELECT * FROM c;
--= x <- c.x I
--= y <- c.y I
--= z <- c.z I

-- case: clone-copies-the-rows
-- dialect: snowflake
CREATE TABLE a (x INT);
CREATE TABLE b CLONE a;
--= b.x <- a.x I

-- case: renamed-table-and-column
-- dialect: postgres
CREATE TABLE a (x int, y int);
ALTER TABLE a RENAME TO b;
ALTER TABLE b RENAME x TO z;
ALTER TABLE b DROP y, ADD w int;
SELECT * FROM b;
--= z <- b.z I
--= w <- b.w I
--= status ANALYZED

-- case: insert-with-a-cte-in-parentheses
-- dialect: ansi
INSERT INTO d (WITH c AS (SELECT a FROM t) SELECT a FROM c);
--= d.a <- t.a I

-- case: insert-of-an-unknown-star-into-a-list
-- dialect: ansi
INSERT INTO d (a, b, c) SELECT x, s.* FROM s;
--= d.a <- s.x I
--= d.b <- s.* I
--= d.c <- s.* I

-- case: insert-of-one-name-twice
-- dialect: ansi
INSERT INTO d SELECT a.v, b.v FROM a, b;
--= d.v <- a.v I, b.v I

-- case: insert-of-a-union
-- dialect: ansi
INSERT INTO d SELECT a AS x FROM t UNION ALL SELECT b AS y FROM u;
--= d.x <- t.a I, u.b I

-- case: dynamic-partition-among-the-listed
-- dialect: spark
INSERT INTO fact PARTITION (dt) (id, DT) SELECT a, b FROM raw;
--= fact.id <- raw.a I
--= fact.dt <- raw.b I
--= diagnostics UNKNOWN_TABLE

-- case: dynamic-partition-after-a-star
-- dialect: hive
INSERT OVERWRITE TABLE fact PARTITION (dt) SELECT r.*, r.day FROM raw r;
--= fact.* <- raw.* I
--= fact.dt <- raw.day I

-- case: multi-insert-with-filters
-- dialect: hive
FROM (SELECT a, b, c FROM t) s INSERT INTO x SELECT a WHERE b > 0 INSERT INTO y SELECT count(a) AS n GROUP BY c;
--= x.a <- t.a I
--= y.n <- t.a A
--= indirect FILTER t.b, GROUP_BY t.c

-- case: merge-from-values-and-a-cte
-- dialect: tsql
WITH s AS (SELECT k, v FROM stg WHERE ok = 1)
MERGE TOP (9) dim WITH (HOLDLOCK) USING s ON dim.k = s.k WHEN NOT MATCHED THEN INSERT VALUES (s.k, s.v) WHEN NOT MATCHED BY SOURCE AND live = 1 THEN DELETE;
--= dim.k <- stg.k I
--= dim.v <- stg.v I
--= indirect FILTER stg.ok, JOIN dim.k, JOIN stg.k, FILTER dim.live

-- case: merge-into-a-cte
-- dialect: tsql
WITH t AS (SELECT k, v AS val FROM dim WHERE live = 1)
MERGE t USING stg s ON t.k = s.k WHEN MATCHED THEN UPDATE SET val = s.v WHEN NOT MATCHED THEN INSERT (k, val) VALUES (s.k, s.w);
--= dim.v <- stg.v I, stg.w I
--= dim.k <- stg.k I

-- case: insert-through-a-subquery
-- dialect: oracle
INSERT INTO (SELECT id, pay AS p FROM emp) SELECT a, b FROM stg;
--= emp.id <- stg.a I
--= emp.pay <- stg.b I

-- case: merge-inserts-a-row
-- dialect: bigquery
CREATE TABLE d.t (a INT64, b INT64);
CREATE TABLE d.s (x INT64, y INT64);
MERGE d.t USING d.s ON FALSE WHEN NOT MATCHED THEN INSERT ROW;
--= t.a <- s.x I
--= t.b <- s.y I

-- case: update-with-an-unqualified-source
-- dialect: postgres
CREATE TABLE t (k int, v int);
UPDATE t SET v = v + delta FROM s WHERE k = sk;
--= t.v <- t.v T, s.delta T
--= indirect FILTER t.k, FILTER s.sk

-- case: update-from-a-subquery
-- dialect: snowflake
UPDATE t SET t.v = s.total FROM (SELECT k, SUM(x) AS total FROM u GROUP BY k) s WHERE t.k = s.k;
--= t.v <- u.x A
--= indirect FILTER t.k, FILTER u.k, GROUP_BY u.k

-- case: update-of-a-bare-column-in-a-join
-- dialect: mysql
CREATE TABLE a (k int, x int);
CREATE TABLE b (k int, y int);
UPDATE a JOIN b USING (k) SET y = x;
--= b.y <- a.x I
--= indirect JOIN a.k, JOIN b.k

-- case: update-of-a-bare-column-of-unknown-tables
-- dialect: mysql
UPDATE a JOIN b ON a.k = b.k SET y = b.x;
--= a.y <- b.x I
--= diagnostics UNKNOWN_TABLE, AMBIGUOUS_COLUMN

-- case: delete-with-a-second-from
-- dialect: tsql
DELETE l FROM dbo.line AS l JOIN dbo.ord o ON o.id = l.ord WHERE o.void = 1;
--= targets dbo.line
--= indirect JOIN ord.id, JOIN line.ord, FILTER ord.void

-- case: truncate
-- dialect: postgres
CREATE TABLE a (x int);
CREATE TABLE b (x int);
TRUNCATE a, b;
--= targets a, b
--= reads
--= status ANALYZED

-- case: composable-dml
-- dialect: tsql
INSERT INTO dim (k, v) SELECT k, v FROM (MERGE dim t USING stg s ON t.k = s.k WHEN MATCHED THEN UPDATE SET live = 0 OUTPUT $action AS act, s.k, s.v) c WHERE act = 'UPDATE';
--= dim.live <-
--= dim.k <- stg.k I
--= dim.v <- stg.v I

-- case: create-as-with-a-column-list
-- dialect: postgres
CREATE TABLE d (a) AS SELECT x, y FROM s WITH NO DATA;
--= d.a <- s.x I
--= d.y <- s.y I

-- case: swap
-- dialect: snowflake
CREATE TABLE a (x INT);
CREATE TABLE b (x INT);
ALTER TABLE a SWAP WITH b;
--= a.x <- b.x I
--= b.x <- a.x I

-- case: copy-to-a-file
-- dialect: postgres
CREATE TABLE t (a int, b int);
COPY t (b) TO '/out/t.csv' CSV;
--= /out/t.csv.b <- t.b I
--= status ANALYZED

-- case: export-data
-- dialect: bigquery
EXPORT DATA OPTIONS (uri = 'gs://b/t-*.csv', format = 'CSV') AS SELECT a FROM d.t;
--= gs://b/t-*.csv.a <- t.a I

-- case: insert-all-with-bare-branches
-- dialect: snowflake
INSERT OVERWRITE ALL INTO a INTO b (y) VALUES (q) SELECT p, q FROM s;
--= a.p <- s.p I
--= a.q <- s.q I
--= b.y <- s.q I

-- case: exchange-of-a-partition
-- dialect: hive
CREATE TABLE a (x INT) PARTITIONED BY (ds STRING);
CREATE TABLE b LIKE a;
ALTER TABLE b EXCHANGE PARTITION (ds = '1') WITH TABLE a;
--= b.x <- a.x I
--= b.ds <- a.ds I

-- case: partition-feeds-its-parent
-- dialect: postgres
CREATE TABLE p (k int) PARTITION BY RANGE (k);
CREATE TABLE c PARTITION OF p FOR VALUES FROM (0) TO (9);
--= p.k <- c.k I

-- case: upsert-of-a-whole-row
-- dialect: postgres
INSERT INTO d (k, a, b) SELECT k, x, y FROM s ON CONFLICT (k) DO UPDATE SET (a, c) = ROW(excluded.b, d.a);
--= d.k <- s.k I
--= d.a <- s.x I, s.y I
--= d.b <- s.y I
--= d.c <- d.a I

-- case: upsert-of-an-unknown-star
-- dialect: postgres
INSERT INTO d SELECT * FROM s ON CONFLICT (k) DO UPDATE SET was = excluded.v;
--= d.* <- s.* I
--= d.was <- s.v I

-- case: on-duplicate-key-sees-a-derived-table
-- dialect: mysql
CREATE TABLE d (k int, n int);
INSERT INTO d SELECT * FROM (SELECT id, sum(v) AS total FROM s GROUP BY id) x ON DUPLICATE KEY UPDATE n = n + total;
--= d.k <- s.id I
--= d.n <- s.v A, d.n T

-- case: on-duplicate-key-of-an-unknown-target-sees-the-query
-- dialect: mysql
CREATE TABLE s (id int, v int);
INSERT INTO d (k, n) SELECT id, 1 FROM s ON DUPLICATE KEY UPDATE n = n + v;
--= d.k <- s.id I
--= d.n <- s.v T, d.n T

-- case: merge-of-unknown-stars
-- dialect: spark
MERGE INTO d USING (SELECT * FROM s WHERE ok) u ON d.k = u.k WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *;
--= d.* <- s.* I
--= indirect FILTER s.ok, JOIN d.k, JOIN s.k

-- case: update-returning
-- dialect: postgres
CREATE TABLE t (a int, b int);
WITH u AS (UPDATE t SET a = b RETURNING a) SELECT a AS got FROM u;
--= t.a <- t.b I
--= got <- t.a I

-- case: hidden-column-is-no-type-of-a-variable
-- dialect: oracle
CREATE TABLE t (a NUMBER, b NUMBER INVISIBLE);
CREATE TABLE c AS SELECT b FROM t;
SELECT * FROM c;
--= b <- c.b I

-- case: an-update-of-some-rows-keeps-a-temporary-tables-sources
-- dialect: tsql
SELECT a, b INTO #t FROM s;
UPDATE TOP (1) #t SET a = 0;
UPDATE #t SET b = 0 WHERE rand() < 0.5;
DELETE TOP (1) FROM #t;
SELECT a, b FROM #t
--= a <- s.a I
--= b <- s.b I

-- case: a-limited-delete-keeps-a-temporary-tables-sources
-- dialect: mysql
CREATE TEMPORARY TABLE t SELECT a FROM s;
UPDATE t SET a = 0 LIMIT 1;
DELETE FROM t LIMIT 1;
SELECT a FROM t;
--= a <- s.a I

-- case: setting-one-field-keeps-the-others
-- dialect: bigquery
CREATE TEMP TABLE t AS SELECT STRUCT(x AS f, y AS g) AS s FROM src;
UPDATE t SET s.f = 1 WHERE TRUE;
SELECT s.g FROM t;
--= g <- src.y I

-- case: a-temporary-view-shows-later-rows
-- dialect: postgres
CREATE TEMP TABLE t (a int);
CREATE TEMP VIEW v AS SELECT a FROM t;
INSERT INTO t SELECT x FROM s WHERE y > 0;
SELECT a FROM v;
--= a <- s.x I
--= indirect FILTER s.y
