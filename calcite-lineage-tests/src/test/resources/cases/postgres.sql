-- case: names-of-unaliased-columns
-- dialect: postgres
-- spelling: exact
CREATE TABLE t (a int, s text, ts timestamptz, l int[]);
CREATE VIEW v AS SELECT a + 1, ts AT TIME ZONE 'UTC', lower(s) COLLATE "C", 1::bigint, l[1], CASE WHEN a > 0 THEN 1 END, trim(leading 'x' from s), (SELECT max(a) FROM t), current_date FROM t;
--= v.?column? <- t.a T
--= v.timezone <- t.ts T
--= v.lower <- t.s T
--= v.int8 <-
--= v.l <- t.l T
--= v.case <-
--= v.ltrim <- t.s T
--= v.max <- t.a A
--= v.current_date <-

-- case: fields-of-a-composite
-- dialect: postgres
CREATE TYPE addr AS (city text, zip text);
CREATE TABLE p (home addr, past addr[]);
SELECT (home).city, (p.past[1]).zip, u.city AS was, (home).* FROM p, unnest(past) u;
--= city <- p.home.city I
--= zip <- p.past.zip T
--= was <- p.past.city T
--= city <- p.home.city I
--= zip <- p.home.zip I
--= status ANALYZED

-- case: json-generators
-- dialect: postgres
SELECT e ->> 'sku' AS sku, kv.key, r.n FROM cart c, jsonb_array_elements(c.doc -> 'items') e, jsonb_each_text(c.tags) kv, jsonb_to_recordset(c.more) AS r (n int);
--= sku <- cart.doc T
--= key <- cart.tags T
--= n <- cart.more T
--= no calls

-- case: generators-in-the-select-list
-- dialect: postgres
SELECT unnest(tags), (jsonb_each(doc)).*, generate_series(1, n) AS i FROM t;
--= unnest <- t.tags T
--= key <- t.doc T
--= value <- t.doc T
--= i <- t.n T

-- case: alias-names-the-only-column
-- dialect: postgres
CREATE TABLE t (a date, b date, tags text[]);
SELECT d, d.d AS again, tag, ordinality FROM t, generate_series(a, b, '1 day') d, unnest(tags) WITH ORDINALITY tag;
--= d <- t.a T, t.b T
--= again <- t.a T, t.b T
--= tag <- t.tags T
--= ordinality <-
--= status ANALYZED

-- case: whole-row-of-an-unknown-table
-- dialect: postgres
SELECT to_jsonb(film) AS doc, film AS title FROM film;
--= doc <- film.* T
--= title <- film.film I

-- case: whole-row-aggregated
-- dialect: postgres
CREATE TABLE t (a int, b int);
SELECT json_agg(t) AS doc, count(t.*) AS n FROM t;
--= doc <- t.a A, t.b A
--= n <-

-- case: qualified-name-is-no-keyword
-- dialect: postgres
SELECT l.user, user AS me, l.ctid AS place, sqlstate FROM login l;
--= user <- login.user I
--= me <-
--= place <-
--= sqlstate <- login.sqlstate I

-- case: normal-form-is-no-column
-- dialect: postgres
SELECT normalize(s, NFKC) AS n, EXTRACT(epoch FROM ts) AS e, make_interval(days => k) AS i FROM t;
--= n <- t.s T
--= e <- t.ts T
--= i <- t.k T

-- case: xmltable
-- dialect: postgres
SELECT x.* FROM feed f, XMLTABLE('/r' PASSING f.doc COLUMNS n FOR ORDINALITY, title text PATH 't') x;
--= n <-
--= title <- feed.doc T

-- case: chained-writes
-- dialect: postgres
WITH made AS (INSERT INTO ord (who) SELECT name FROM cart RETURNING id) INSERT INTO log (ord_id) SELECT id FROM made;
--= ord.who <- cart.name I
--= log.ord_id <- ord.id I

-- case: update-of-an-element
-- dialect: postgres
UPDATE t SET l[i] = v, home.city = town;
--= t.l <- t.l T, t.i T, t.v T
--= t.home <- t.town I

-- case: array-subquery
-- dialect: postgres
SELECT ARRAY(SELECT u.v FROM u WHERE u.k = t.k ORDER BY u.pos) AS l, t.a = ANY (t.tags) AS hit FROM t;
--= l <- u.v T
--= hit <- t.a T, t.tags T
--= indirect FILTER u.k, FILTER t.k, SORT u.pos

-- case: populated-record
-- dialect: postgres
CREATE TYPE addr AS (city text, zip text);
SELECT a.* FROM t, jsonb_populate_record(NULL::addr, t.doc) a;
--= city <- t.doc T
--= zip <- t.doc T

-- case: scalar-function-in-from
-- dialect: postgres
SELECT n FROM t, LATERAL char_length(t.s) n;
--= n <- t.s T
--= no calls

-- case: row-cast-to-a-type
-- dialect: postgres
CREATE TYPE pair AS (l int, r int);
SELECT (ROW(a, b)::pair).r, (ROW(a, b)).f1 FROM t;
--= r <- t.b T
--= f1 <- t.a I

-- case: split-elements-own-no-column
-- dialect: postgres
CREATE TABLE t (csv text);
SELECT part, prt FROM t, unnest(string_to_array(csv, ',')) part;
--= diagnostics UNKNOWN_COLUMN

-- case: union-of-geometries
-- dialect: postgres
SELECT st_union(geom) AS whole, st_union(a, b) AS pair FROM t;
--= whole <- t.geom A
--= pair <- t.a T, t.b T

-- case: time-zone-is-part-of-a-types-name
-- dialect: postgres
SELECT '10:00'::time(3) with time zone, timestamp with time zone '2020-01-01';
--= timetz <-
--= timestamptz <-

-- case: lateral-after-a-comma-sees-a-join
-- dialect: postgres
SELECT l.v FROM a JOIN b ON a.k = b.k, LATERAL (SELECT a.x + b.y AS v) l;
--= v <- a.x T, b.y T

-- case: subquery-in-from-does-not-see-its-neighbours
-- dialect: postgres
CREATE TABLE a (x int);
SELECT s.x FROM a, (SELECT x FROM b) s;
--= x <- b.x I

-- case: column-list-over-an-unknown-table
-- dialect: postgres
SELECT s.x, s.z FROM t AS s (x, y);
--= x <- t.* I
--= z <- t.z I

-- case: function-named-as-a-column-in-order-by
-- dialect: postgres
SELECT k, count(*) FROM t GROUP BY k ORDER BY count DESC;
--= indirect GROUP_BY t.k

-- case: rows-from
-- dialect: postgres
SELECT * FROM (SELECT a, b FROM t) s, ROWS FROM (unnest(s.a), json_to_recordset(s.b) AS (x int, y int)) AS r;
--= a <- t.a I
--= b <- t.b I
--= unnest <- t.a T
--= x <- t.b T
--= y <- t.b T

-- case: rows-from-one-function
-- dialect: postgres
SELECT r.y, n FROM t, ROWS FROM (json_to_recordset(t.doc) AS (x int, y int)) WITH ORDINALITY AS r (x, y, n);
--= y <- t.doc T
--= n <-
