-- case: hive-takes-an-options-query-by-position
-- dialect: hive
CREATE EXTERNAL TABLE bird (a int, b int) STORED BY 'org.apache.hive.storage.jdbc.JdbcStorageHandler'
TBLPROPERTIES ("hive.sql.database.type" = "METASTORE", "hive.sql.query" = "SELECT \"B\", \"WING\" + 1 FROM \"NEST\" WHERE \"RING\" > 0");
--= table default.bird
--=   a <- METASTORE.NEST.B I
--=   b <- METASTORE.NEST.WING T
--=   rows METASTORE.NEST.RING FILTER

-- case: a-url-gives-only-its-host-and-database
-- dialect: spark
CREATE TABLE bird USING jdbc OPTIONS (url 'jdbc:postgresql://me:secret@coast:5432/zoo?password=x@y', dbtable '(SELECT wing AS w FROM nest) n');
--= table default.bird
--=   w <- coast.zoo.public.nest.wing I

-- case: a-temporary-view-over-a-remote-query
-- dialect: spark
CREATE TEMPORARY VIEW bird USING jdbc OPTIONS (url 'jdbc:sqlserver://coast;databaseName=zoo', query 'SELECT wing AS w, ring FROM nest');
SELECT w FROM bird;
--= result
--=   w <- coast.zoo.dbo.nest.wing I

-- case: a-foreign-table-takes-its-query-by-name
-- dialect: postgres
CREATE FOREIGN TABLE bird (ring int, wing int) SERVER coast OPTIONS (query 'SELECT wing, song, ring FROM nest');
--= table public.bird
--=   ring <- coast.nest.ring I
--=   wing <- coast.nest.wing I

-- case: a-subquery-as-a-connectors-table
-- dialect: flink
CREATE TABLE bird (wing int) WITH ('connector' = 'jdbc', 'url' = 'jdbc:mysql://coast/zoo', 'table-name' = '(SELECT * FROM nest) n');
--= table bird
--=   wing <- coast.zoo.nest.wing I

-- case: an-options-query-that-cannot-be-read
-- dialect: spark
CREATE TABLE bird (a int) USING jdbc OPTIONS (url 'jdbc:mysql://coast/zoo', query 'SELECT FROM WHERE (');
--= status PARTIALLY_ANALYZED
--= diagnostics DYNAMIC_SQL

-- case: a-query-in-an-altered-option
-- dialect: hive
CREATE TABLE bird (a int);
ALTER TABLE bird SET TBLPROPERTIES ('hive.sql.query' = 'SELECT a FROM nest');
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-comment-among-the-options-is-no-query
-- dialect: hive
CREATE TABLE bird (a int) TBLPROPERTIES ('comment' = 'select one from many');
--= status ANALYZED

-- case: a-column-of-several-remote-tables
-- dialect: spark
CREATE TABLE bird (a int) USING jdbc OPTIONS (url 'jdbc:mysql://coast/zoo', query 'SELECT a FROM nest, egg');
--= table default.bird
--=   a <- (coast.zoo.nest|coast.zoo.egg).a I
