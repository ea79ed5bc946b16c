-- case: a-field-written-as-a-call
-- dialect: postgres
CREATE TYPE spot AS (lat int, lon int);
CREATE TABLE depot (code int, place spot);
SELECT code(d) AS c, lon(place) AS l, to_json(place) AS j FROM depot d;
--= result
--=   c <- public.depot.code I
--=   l <- public.depot.place[lon] I
--=   j <- public.depot.place T

-- case: a-populated-field-keeps-only-its-own-base
-- dialect: postgres
CREATE TABLE depot (code int, bays int);
CREATE TABLE patch (doc jsonb);
SELECT r.bays FROM depot d, patch, jsonb_populate_record(d, doc) r;
--= result
--=   bays <- public.depot.bays T, public.patch.doc T

-- case: gset-fills-variables
-- dialect: postgres
CREATE TABLE trip (ended date, km int);
CREATE TABLE mark (day date, km int);
\set last_day 'never'
WITH t AS (SELECT * FROM trip) SELECT max(ended) AS day, sum(km) AS km FROM t \gset last_
INSERT INTO mark VALUES (:'last_day', :last_km);
--= table public.mark
--=   day <- public.trip.ended A
--=   km <- public.trip.km A

-- case: gset-of-a-star-is-marked
-- dialect: postgres
CREATE TABLE trip (ended date, km int);
SELECT * FROM trip \gset
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: new-value-is-marked
-- dialect: oracle
COLUMN day NEW_VALUE last_day NOPRINT
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-variable-carries-a-value-to-the-next-row
-- dialect: mysql
CREATE TABLE trip (km int);
CREATE TABLE gap (older int, previous int, km int);
SET @older = 0, @previous = 0;
INSERT INTO gap SELECT @older, @older := @previous, @previous := km FROM trip;
--= table gap
--=   older <- trip.km I
--=   previous <- trip.km I
--=   km <- trip.km I

-- case: an-update-carries-a-running-total
-- dialect: mysql
CREATE TABLE trip (km int, so_far int, total int);
SET @sum = 0;
UPDATE trip SET so_far = @sum, total = (@sum := @sum + km);
--= table trip
--=   so_far <- trip.km T
--=   total <- trip.km T

-- case: an-output-cursor-is-no-result-set
-- dialect: tsql
CREATE TABLE trip (km int, fuel int);
CREATE TABLE copy (v int);
GO
CREATE PROC open_trips @c CURSOR VARYING OUTPUT AS BEGIN
  SET @c = CURSOR FOR SELECT fuel FROM trip; OPEN @c;
END
GO
CREATE PROC load_one AS BEGIN
  DECLARE @k CURSOR, @v int; EXEC open_trips @k OUTPUT; FETCH @k INTO @v; INSERT copy VALUES (@v);
END
GO
EXEC load_one;
--= table dbo.copy
--=   v <- dbo.trip.fuel I

-- case: a-default-that-reads-a-table-is-marked
-- dialect: tsql
CREATE TABLE rate (pct int);
CREATE TABLE bill (pct int);
GO
CREATE FUNCTION dbo.top_rate () RETURNS int AS BEGIN RETURN (SELECT max(pct) FROM rate); END
GO
ALTER TABLE bill ADD CONSTRAINT df DEFAULT (1 + dbo.top_rate()) FOR pct;
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-new-tables-default-that-reads-a-table-is-marked
-- dialect: postgres
CREATE TABLE rate (pct int);
CREATE FUNCTION top_rate() RETURNS int LANGUAGE sql AS 'SELECT max(pct) FROM rate';
CREATE TABLE bill (pct int DEFAULT top_rate() NOT NULL);
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: set-default-that-reads-a-table-is-marked
-- dialect: postgres
CREATE TABLE rate (pct int);
CREATE TABLE bill (pct int);
CREATE FUNCTION top_rate() RETURNS int LANGUAGE sql AS 'SELECT max(pct) FROM rate';
ALTER TABLE bill ALTER COLUMN pct SET DEFAULT public.top_rate();
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-default-that-reads-no-table-is-not-marked
-- dialect: postgres
CREATE FUNCTION usual() RETURNS int LANGUAGE sql AS 'SELECT 20';
CREATE TABLE bill (pct int DEFAULT usual(), made timestamp DEFAULT now());
--= status ANALYZED

-- case: a-materialized-views-partition-keys-stand-last
-- dialect: hive
CREATE TABLE trip (day date, km int);
CREATE TABLE copy (km int, day date);
CREATE MATERIALIZED VIEW daily PARTITIONED ON (day) AS SELECT day, km FROM trip;
INSERT INTO copy SELECT * FROM daily;
--= table default.copy
--=   km <- default.daily.km I
--=   day <- default.daily.day I

-- case: result-scan-reads-a-procedures-table
-- dialect: snowflake
CREATE TABLE trip (km int, fuel int);
CREATE PROCEDURE fuels() RETURNS TABLE (v int) LANGUAGE SQL AS
$$ BEGIN LET r RESULTSET := (SELECT fuel FROM trip); RETURN TABLE(r); END; $$;
CALL fuels();
SELECT v FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()));
--= result
--=   V <- PUBLIC.TRIP.FUEL I

-- case: a-chain-reads-the-statement-before
-- dialect: snowflake
CREATE TABLE trip (km int, fuel int);
SELECT fuel, km FROM trip ->> SELECT $2 AS far, t.fuel FROM $1 t;
--= result
--=   FAR <- PUBLIC.TRIP.KM I
--=   FUEL <- PUBLIC.TRIP.FUEL I

-- case: a-predecessors-return-value-is-marked
-- dialect: snowflake
SELECT SYSTEM$GET_PREDECESSOR_RETURN_VALUE('FIRST') AS v;
--= result
--=   V <-
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: an-assignment-sees-a-later-one-of-the-row-before
-- dialect: tsql
CREATE TABLE trip (km int);
DECLARE @previous int = 0, @current int = 0;
SELECT @previous = @current, @current = km FROM trip;
SELECT @previous AS v;
--= result
--=   v <- dbo.trip.km I

-- case: one-row-hands-nothing-back
-- dialect: tsql
CREATE TABLE trip (km int);
DECLARE @previous int = 0, @current int = 0;
SELECT @previous = @current, @current = (SELECT max(km) FROM trip);
SELECT @previous AS v;
--= result
--=   v <-

-- case: an-update-hands-a-value-to-the-next-row
-- dialect: tsql
CREATE TABLE trip (km int, km_before int);
DECLARE @previous int = 0, @current int = 0;
UPDATE trip SET @previous = @current, km_before = @previous, @current = km;
--= table dbo.trip
--=   km_before <- dbo.trip.km I

-- case: a-dynamic-change-of-schema-is-marked
-- dialect: oracle
BEGIN EXECUTE IMMEDIATE 'ALTER SESSION SET CURRENT_SCHEMA = etl'; END;
/
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-dynamic-search-path-is-marked
-- dialect: postgres
DO $$ BEGIN EXECUTE 'SET search_path = etl'; END $$;
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-dynamic-use-that-ends-with-its-batch-is-not-marked
-- dialect: tsql
EXEC ('USE archive; SELECT 1 AS v');
--= result
--=   v <-

-- case: a-variable-that-is-set-under-a-condition-is-marked
-- dialect: postgres
\if :live
\set source trip
\endif
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-variable-that-is-set-after-a-nested-condition-is-marked
-- dialect: postgres
\if :live
\if :loud
\endif
\set source trip
\endif
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-default-that-reads-a-column-is-marked
-- dialect: snowflake
CREATE TABLE trip (km int, miles int DEFAULT km * 0.62 NOT NULL);
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: the-usual-defaults-read-no-column
-- dialect: snowflake
CREATE TABLE trip (id int DEFAULT ids.NEXTVAL, day date DEFAULT CURRENT_DATE, who varchar DEFAULT CURRENT_USER,
  due date DEFAULT DATEADD(day, 1, CURRENT_TIMESTAMP())::date, paid boolean DEFAULT FALSE, note varchar DEFAULT NULL);
--= status ANALYZED

-- case: a-changed-star-of-any-table-is-marked
-- dialect: bigquery
CREATE TABLE FUNCTION d.keyless(t ANY TABLE) AS SELECT * EXCEPT (id) FROM t;
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-cursors-return-type-names-its-columns
-- dialect: oracle
CREATE TABLE leg (origin NUMBER, goal NUMBER);
CREATE TABLE copy (v NUMBER);
DECLARE CURSOR back RETURN leg%ROWTYPE IS SELECT goal, origin FROM leg;
BEGIN FOR r IN back LOOP INSERT INTO copy VALUES (r.goal); END LOOP; END;
/
--= table COPY
--=   V <- LEG.ORIGIN I

-- case: values-fill-an-identity-beside-a-virtual-column
-- dialect: snowflake
CREATE TABLE trip (no int, km int, fuel int);
CREATE TABLE copy (id int AUTOINCREMENT, km int, miles int AS (km * 0.62), fuel int);
INSERT INTO copy SELECT * FROM trip;
--= table PUBLIC.COPY
--=   ID <- PUBLIC.TRIP.NO I
--=   KM <- PUBLIC.TRIP.KM I
--=   FUEL <- PUBLIC.TRIP.FUEL I

-- case: values-fill-an-identity-beside-an-invisible-column
-- dialect: mysql
CREATE TABLE trip (no int, km int);
CREATE TABLE copy (id int AUTO_INCREMENT PRIMARY KEY, note int INVISIBLE, km int);
INSERT INTO copy SELECT * FROM trip;
--= table copy
--=   id <- trip.no I
--=   km <- trip.km I

-- case: a-role-with-a-schema-of-its-name-is-marked
-- dialect: postgres
CREATE TABLE etl.trip (km int);
SET ROLE etl;
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-session-user-with-a-schema-of-its-name-is-marked
-- dialect: redshift
CREATE TABLE etl.trip (km int);
SET SESSION AUTHORIZATION 'etl';
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: a-role-with-no-schema-changes-no-name
-- dialect: postgres
CREATE TABLE etl.trip (km int);
SET LOCAL ROLE loader;
--= status IGNORED

-- case: another-users-default-schema-is-marked
-- dialect: tsql
EXECUTE AS USER = 'loader';
--= status PARTIALLY_ANALYZED
--= diagnostics UNSUPPORTED

-- case: the-standards-return-table
-- dialect: ansi
CREATE TABLE trip (km int, fuel int);
CREATE FUNCTION fuels() RETURNS TABLE (v INTEGER) LANGUAGE SQL RETURN TABLE (SELECT fuel FROM trip);
SELECT v FROM TABLE(fuels());
--= result
--=   v <- trip.fuel I
