-- The least input for each fault that fuzzing has found. FuzzTest runs them.

-- case: call-of-a-table-function-without-columns
-- dialect: postgres
CREATE FUNCTION f() RETURNS TABLE plpgsql AS $$ RETURN NEXT; END LOOP $$;
SELECT f();

-- case: insert-after-from-without-a-query
-- dialect: spark
FROM src INSERT TABLE t ;

-- case: control-character-in-a-psql-variable
-- dialect: postgres
\set v ab

-- case: rename-without-a-new-name
-- dialect: bigquery
FROM t |> RENAME a

-- case: pattern-of-columns-that-backtracks
-- dialect: duckdb
CREATE TABLE t (aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa int);
SELECT COLUMNS('(.*a){25}x') FROM t;

-- case: name-of-an-empty-map
-- dialect: postgres
SELECT MAP {}

-- case: merge-inserts-a-record
-- dialect: oracle
MERGE INTO t USING s ON (t.k = s.k) WHEN NOT MATCHED THEN INSERT VALUES r ;

-- case: query-returned-by-dynamic-sql
-- dialect: postgres
DO $$ BEGIN EXECUTE 'RETURN QUERY SELECT a FROM t'; END $$;

-- case: subprograms-share-a-temporary-table-in-a-recursion
-- dialect: bigquery
CREATE PROCEDURE outer_p() BEGIN
  CREATE PROCEDURE a() BEGIN CREATE TEMP TABLE s AS SELECT x FROM t; END;
  CREATE PROCEDURE b() BEGIN CREATE TEMP TABLE s AS SELECT y FROM t; END;
  CALL b();
  IF c THEN CALL outer_p(); END IF;
  IF d THEN CALL outer_p(); END IF;
END;
