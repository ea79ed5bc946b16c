-- case: event-parameters-idiom
-- dialect: bigquery
SELECT (SELECT value.string_value FROM UNNEST(event_params) WHERE key = 'page') AS page FROM ga.events;
--= page <- events.event_params.value.string_value T
--= indirect FILTER events.event_params.key

-- case: array-path-with-an-offset
-- dialect: bigquery
SELECT item.sku, pos, item AS whole FROM shop.cart c, c.items AS item WITH OFFSET pos;
--= sku <- cart.items.sku T
--= pos <-
--= whole <- cart.items T

-- case: nested-unnests
-- dialect: bigquery
SELECT h.page.path, p.sku FROM ga.visit v, UNNEST(v.hits) h LEFT JOIN UNNEST(h.product) p;
--= path <- visit.hits.page.path T
--= sku <- visit.hits.product.sku T

-- case: star-over-unnest
-- dialect: bigquery
CREATE TABLE d.cart (id INT64, items ARRAY<STRUCT<sku STRING, n INT64>>, tags ARRAY<STRING>);
SELECT * EXCEPT (items, tags) FROM d.cart, UNNEST(items), UNNEST(tags) AS tag WITH OFFSET;
--= id <- cart.id I
--= sku <- cart.items.sku T
--= n <- cart.items.n T
--= tag <- cart.tags T
--= offset <-
--= status ANALYZED

-- case: first-struct-names-the-fields
-- dialect: bigquery
SELECT m.v FROM d.t, UNNEST([STRUCT('a' AS k, a AS v), ('b', b)]) m;
--= v <- t.a T, t.b T

-- case: array-of-structs-rebuilt
-- dialect: bigquery
WITH c AS (SELECT ARRAY(SELECT AS STRUCT i.sku, i.n * o.rate AS cost FROM UNNEST(o.items) i WHERE i.live) AS lines FROM d.ord o)
SELECT l.cost FROM c, UNNEST(lines) l;
--= cost <- ord.items.n T, ord.rate T
--= indirect FILTER ord.items.live

-- case: json-keys-are-no-fields
-- dialect: bigquery
CREATE TABLE d.t (doc JSON, s STRUCT<j JSON>);
SELECT doc.user.id AS a, s.j.k[0] AS b, JSON_VALUE(doc, '$.x') AS c FROM d.t;
--= a <- t.doc T
--= b <- t.s.j T
--= c <- t.doc T
--= status ANALYZED

-- case: pseudo-columns-and-date-parts
-- dialect: bigquery
SELECT _TABLE_SUFFIX AS shard, EXTRACT(DAYOFWEEK FROM day) AS dow, LAST_DAY(day, MONTH) AS e, TIMESTAMP_TRUNC(hour, HOUR, tz) AS h, SAFE.DATE_DIFF(day, week, ISOWEEK) AS w, DATE_ADD(day, INTERVAL n DAY) AS d FROM `p.d.log_*` WHERE _PARTITIONDATE = CURRENT_DATE;
--= shard <-
--= dow <- day T
--= e <- day T
--= h <- hour T, tz T
--= w <- day T, week T
--= d <- day T, n T
--= indirect

-- case: names-of-unaliased-columns
-- dialect: bigquery
SELECT a + 1, b, CAST(c AS STRING), s.f FROM d.t;
--= f0_ <- t.a T
--= b <- t.b I
--= f1_ <- t.c T
--= f <- t.s.f I

-- case: qualify-sees-an-alias
-- dialect: bigquery
SELECT a, RANK() OVER (ORDER BY b) AS r FROM d.t QUALIFY r = 1;
--= indirect WINDOW t.b, FILTER t.b

-- case: pivot-makes-names
-- dialect: bigquery
SELECT * FROM (SELECT shop, q, net FROM d.sale) PIVOT (SUM(net) FOR q IN (1, -2, 3 AS three));
--= shop <- sale.shop I
--= _1 <- sale.net A
--= minus_2 <- sale.net A
--= three <- sale.net A
--= indirect CONDITIONAL sale.q, GROUP_BY sale.shop

-- case: pivot-of-two-aggregates
-- dialect: bigquery
SELECT * FROM (SELECT q, net, kg FROM d.sale) PIVOT (SUM(net) total, MAX(kg) top FOR q IN ('Q1'));
--= total_Q1 <- sale.net A
--= top_Q1 <- sale.kg A

-- case: unpivot-of-pairs
-- dialect: bigquery
CREATE TABLE d.t (id INT64, a1 INT64, b1 INT64, a2 INT64, b2 INT64);
SELECT * FROM d.t UNPIVOT ((a, b) FOR half IN ((a1, b1) AS 'one', (a2, b2) AS 'two'));
--= id <- t.id I
--= a <- t.a1 I, t.a2 I
--= b <- t.b1 I, t.b2 I
--= half <-

-- case: pipe-reshaping
-- dialect: bigquery
CREATE TABLE d.t (a INT64, b INT64, c INT64);
FROM d.t |> SET a = a + b |> DROP b |> RENAME c AS k |> AS s |> JOIN d.u USING (k) |> WHERE s.a > 0 |> SELECT k, a, u.z |> ORDER BY z;
--= k <- t.c I
--= a <- t.a T, t.b T
--= z <- u.z I
--= indirect JOIN t.c, JOIN u.k, FILTER t.a, FILTER t.b, SORT u.z

-- case: pipe-over-an-unknown-table
-- dialect: bigquery
FROM d.t |> SET a = a + b |> RENAME c AS k |> EXTEND SUM(a) OVER (PARTITION BY k) AS s |> SELECT s, e;
--= s <- t.a A, t.b A
--= e <- t.e I
--= indirect WINDOW t.c

-- case: model-passes-its-input-through
-- dialect: bigquery
CREATE TABLE d.t (id INT64, kg INT64);
SELECT id, predicted_price FROM ML.PREDICT(MODEL d.m, (SELECT id, kg FROM d.t));
--= id <- t.id I
--= predicted_price <- t.id T, t.kg T
--= no calls
--= assumed t.id, t.kg

-- case: vector-search
-- dialect: bigquery
SELECT query.id AS asked, base.title, distance FROM VECTOR_SEARCH(TABLE d.doc, 'emb', TABLE d.ask, top_k => 3);
--= asked <- ask.id I
--= title <- doc.title I
--= distance <- doc.emb T, ask.emb T
--= no calls

-- case: whole-row-as-json
-- dialect: bigquery
CREATE TABLE d.t (a INT64, b INT64);
SELECT TO_JSON_STRING(r) AS doc, ANY_VALUE(a HAVING MAX b) OVER () AS top FROM d.t AS r;
--= doc <- t.a T, t.b T
--= top <- t.a A

-- case: element-of-a-built-array
-- dialect: bigquery
SELECT x.a, ARRAY_LENGTH(l) AS n FROM (SELECT ARRAY_AGG(STRUCT(a, b) ORDER BY s)[SAFE_OFFSET(0)] AS x, ARRAY_AGG(c IGNORE NULLS) AS l FROM d.t);
--= a <- t.a A
--= n <- t.c A
--= indirect SORT t.s

-- case: in-unnest
-- dialect: bigquery
SELECT a IN UNNEST(tags) AS hit FROM d.t WHERE EXISTS (SELECT 1 FROM UNNEST(t.codes) c WHERE c = b);
--= hit <- t.a T, t.tags T
--= indirect FILTER t.codes, FILTER t.b

-- case: bare-field-of-an-aliased-element
-- dialect: bigquery
SELECT (SELECT value FROM UNNEST(labels) l WHERE key = 'env') AS env, (SELECT SUM(x * rate) FROM UNNEST(costs) x) AS cost FROM d.job;
--= env <- job.labels.value T
--= cost <- job.costs A, job.rate A
--= assumed job.labels.value, job.labels.key, job.rate

-- case: date-spine
-- dialect: bigquery
SELECT day, id FROM d.stay, UNNEST(GENERATE_DATE_ARRAY(began, ended)) AS day;
--= day <- stay.began T, stay.ended T
--= id <- stay.id I
--= assumed

-- case: unnamed-split-owns-no-column
-- dialect: bigquery
SELECT id FROM d.t, UNNEST(SPLIT(csv));
--= id <- t.id I
--= assumed

-- case: elements-of-json
-- dialect: bigquery
SELECT JSON_VALUE(e, '$.a') AS a, e.b FROM d.t, UNNEST(JSON_QUERY_ARRAY(doc)) e;
--= a <- t.doc T
--= b <- t.doc T

-- case: deduplicated-rows
-- dialect: bigquery
WITH one AS (SELECT AS VALUE ARRAY_AGG(t ORDER BY ts DESC LIMIT 1)[OFFSET(0)] FROM d.t t GROUP BY id) SELECT v FROM one;
--= v <- t.v A
--= indirect SORT t.ts, GROUP_BY t.id

-- case: struct-rebuilt-with-replace
-- dialect: bigquery
CREATE TABLE d.t (s STRUCT<a INT64, b INT64>, k INT64);
SELECT n.a, n.b FROM (SELECT (SELECT AS STRUCT s.* REPLACE (k AS b)) AS n FROM d.t);
--= a <- t.s.a I
--= b <- t.k I

-- case: coalesce-of-structs
-- dialect: bigquery
SELECT COALESCE(home, work).zip AS zip, IF(ok, home, NULL).city AS city FROM d.t;
--= zip <- t.home.zip T, t.work.zip T
--= city <- t.home.city T
--= indirect CONDITIONAL t.ok

-- case: pipe-aggregate-and-union
-- dialect: bigquery
FROM d.t |> WHERE ok |> AGGREGATE SUM(v) AS total GROUP AND ORDER BY DATE(ts) AS day |> UNION ALL (SELECT d, n FROM d.u) |> LIMIT 9;
--= day <- t.ts T, u.d I
--= total <- t.v A, u.n I
--= indirect FILTER t.ok, GROUP_BY t.ts, SORT t.ts

-- case: pipe-pivot
-- dialect: bigquery
FROM d.t |> SELECT k, q, v |> PIVOT (SUM(v) FOR q IN ('a')) AS p |> SELECT p.a;
--= a <- t.v A
--= indirect CONDITIONAL t.q, GROUP_BY t.k

-- case: percentile-over-a-window
-- dialect: bigquery
SELECT PERCENTILE_CONT(v, 0.5) OVER (PARTITION BY g) AS mid, APPROX_QUANTILES(w, 2)[OFFSET(1)] AS q, HLL_COUNT.MERGE(h) AS n FROM d.t;
--= mid <- t.v A
--= q <- t.w A
--= n <- t.h A

-- case: information-schema
-- dialect: bigquery
SELECT job_id FROM `region-us`.INFORMATION_SCHEMA.JOBS_BY_PROJECT;
--= status ANALYZED

-- case: union-of-corresponding-columns
-- dialect: bigquery
SELECT a, b FROM d.t INNER UNION ALL BY NAME SELECT c, x AS b FROM d.u;
--= b <- t.b I, u.x I

-- case: gap-fill
-- dialect: bigquery
SELECT * FROM GAP_FILL(TABLE d.t, ts_column => 'ts', bucket_width => INTERVAL 1 HOUR, partitioning_columns => ['dev'], value_columns => [('v', 'locf')]);
--= ts <- t.ts I
--= dev <- t.dev I
--= v <- t.v I

-- case: sessions-and-changes
-- dialect: bigquery
SELECT s.session_range, c._change_type FROM RANGE_SESSIONIZE(TABLE d.t, 'span', ['dev']) s, CHANGES(TABLE d.u, NULL, NULL) c;
--= session_range <- t.span T
--= _change_type <-

-- case: table-named-as-a-column
-- dialect: bigquery
CREATE TABLE d.t (sales INT64);
SELECT s.v FROM d.t, sales.fact s;
--= v <- sales.fact.v I

-- case: dataset-named-as-an-earlier-table
-- dialect: bigquery
SELECT i.sku FROM shop.orders o JOIN orders.item i ON i.ord = o.id;
--= sku <- orders.item.sku I

-- case: table-named-as-its-dataset
-- dialect: bigquery
SELECT i.sku FROM orders.orders JOIN orders.item i ON i.ord = orders.id;
--= sku <- orders.item.sku I

-- case: array-path-of-a-bare-column
-- dialect: bigquery
CREATE TABLE d.t (tags ARRAY<STRING>, s STRUCT<l ARRAY<INT64>>);
SELECT (SELECT MAX(x) FROM s.l x) AS top, tag FROM d.t LEFT JOIN t.tags AS tag;
--= top <- t.s.l A
--= tag <- t.tags T
--= status ANALYZED

-- case: element-named-as-its-array
-- dialect: bigquery
SELECT hits.page, product.sku FROM ga.visit, UNNEST(hits) AS hits, UNNEST(hits.product) AS product;
--= page <- visit.hits.page T
--= sku <- visit.hits.product.sku T

-- case: known-element-named-as-its-array
-- dialect: bigquery
CREATE TABLE d.t (tags ARRAY<STRING>, hits ARRAY<STRUCT<page STRING>>);
SELECT tags, hits.page FROM d.t, UNNEST(tags) AS tags, UNNEST(hits) hits;
--= tags <- t.tags T
--= page <- t.hits.page T
--= status ANALYZED

-- case: second-unnest-of-the-tables-array
-- dialect: bigquery
SELECT a.x, b.y FROM d.t, UNNEST(one) a, UNNEST(two) b;
--= x <- t.one.x T
--= y <- t.two.y T
--= assumed

-- case: union-of-structs-goes-by-position
-- dialect: bigquery
SELECT s.a FROM (SELECT STRUCT(x AS a, y AS b) AS s FROM d.t UNION ALL SELECT STRUCT(p AS b, q AS a) FROM d.u);
--= a <- t.x I, u.p I

-- case: subquery-of-one-struct-column-keeps-its-fields
-- dialect: bigquery
SELECT (SELECT h FROM UNNEST(hits) h ORDER BY h.n LIMIT 1).page AS page FROM ga.visit;
--= page <- visit.hits.page T
--= indirect SORT visit.hits.n

-- case: group-by-a-path-whose-root-is-an-alias
-- dialect: bigquery
SELECT geo.city AS geo, COUNT(*) AS n FROM d.t GROUP BY geo ORDER BY geo;
--= indirect GROUP_BY t.geo.city, SORT t.geo.city

-- case: typed-array-names-its-fields
-- dialect: bigquery
SELECT v FROM d.t, UNNEST(ARRAY<STRUCT<k STRING, v INT64>>[('a', t.a), ('b', t.b)]);
--= v <- t.a T, t.b T
