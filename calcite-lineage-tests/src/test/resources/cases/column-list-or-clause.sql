-- case: a-partition-by-a-call
-- dialect: bigquery
CREATE TABLE d.b (a int, ts timestamp);
CREATE TABLE d.n PARTITION BY DATE(ts)
AS SELECT a, ts FROM d.b;
--= table d.n
--=   a <- d.b.a I
--=   ts <- d.b.ts I

-- case: a-partition-by-a-call-of-two-arguments
-- dialect: bigquery
CREATE TABLE d.b (a int, ts timestamp);
CREATE TABLE d.n PARTITION BY TIMESTAMP_TRUNC(ts, DAY) CLUSTER BY a
AS SELECT a, ts FROM d.b;
--= table d.n
--=   a <- d.b.a I
--=   ts <- d.b.ts I

-- case: hash-partitions
-- dialect: oracle
CREATE TABLE b (a int, ts timestamp);
CREATE TABLE n PARTITION BY HASH (ts) PARTITIONS 4
AS SELECT a, ts FROM b;
--= table N
--=   A <- B.A I
--=   TS <- B.TS I

-- case: listed-partitions
-- dialect: oracle
CREATE TABLE b (a int, ts timestamp);
CREATE TABLE n PARTITION BY RANGE (a) (PARTITION p VALUES LESS THAN (3))
AS SELECT a, ts FROM b;
--= table N
--=   A <- B.A I
--=   TS <- B.TS I

-- case: the-storage-of-a-lob
-- dialect: oracle
CREATE TABLE b (a int, ts timestamp);
CREATE TABLE n LOB (ts) STORE AS SECUREFILE
AS SELECT a, ts FROM b;
--= table N
--=   A <- B.A I
--=   TS <- B.TS I

-- case: a-distribution
-- dialect: flink
CREATE TABLE b (a int, ts timestamp);
CREATE TABLE n DISTRIBUTED BY HASH(ts) INTO 4 BUCKETS
AS SELECT a, ts FROM b;
--= table n
--=   a <- b.a I
--=   ts <- b.ts I

-- case: a-frozen-region
-- dialect: snowflake
CREATE TABLE b (a int, ts timestamp);
CREATE DYNAMIC TABLE n IMMUTABLE WHERE (ts < '2020-01-01')
AS SELECT a, ts FROM b;
--= table PUBLIC.N
--=   A <- PUBLIC.B.A I
--=   TS <- PUBLIC.B.TS I

-- case: an-entity-key
-- dialect: snowflake
CREATE TABLE b (a int, ts timestamp);
CREATE VIEW n WITH AGGREGATION POLICY p ENTITY KEY (ts)
AS SELECT a, ts FROM b;
--= view PUBLIC.N
--=   A <- PUBLIC.B.A I
--=   TS <- PUBLIC.B.TS I

-- case: typed-partition-keys-of-a-query
-- dialect: redshift
CREATE TABLE b (a int, ts timestamp);
CREATE EXTERNAL TABLE n PARTITIONED BY (ts timestamp) STORED AS parquet
AS SELECT a, ts FROM b;
--= table public.n
--=   a <- public.b.a I
--=   ts <- public.b.ts I

-- case: a-column-list-after-a-clause
-- dialect: snowflake
CREATE TABLE b (a int, ts int);
CREATE TABLE n CLUSTER BY LINEAR (y) (x, y) AS SELECT a, ts FROM b;
--= table PUBLIC.N
--=   X <- PUBLIC.B.A I
--=   Y <- PUBLIC.B.TS I

-- case: a-column-list-after-copy-grants
-- dialect: snowflake
CREATE TABLE b (a int);
CREATE VIEW n COPY GRANTS (x) AS SELECT a FROM b;
--= view PUBLIC.N
--=   X <- PUBLIC.B.A I
