-- case: explode-of-a-map
-- dialect: hive
CREATE TABLE t (m MAP<STRING, STRUCT<n:INT, s:STRING>>);
SELECT k, v.n, m['a'].s AS s FROM t LATERAL VIEW explode(m) e AS k, v;
--= k <- t.m T
--= n <- t.m.n T
--= s <- t.m.s T
--= status ANALYZED

-- case: explode-of-a-built-map
-- dialect: hive
SELECT explode(str_to_map(pairs)) FROM t;
--= key <- t.pairs T
--= value <- t.pairs T

-- case: inline-and-json-tuple
-- dialect: hive
SELECT i.y, j.b FROM t LATERAL VIEW inline(array(struct(p, q), struct(r, s))) i AS x, y LATERAL VIEW OUTER json_tuple(doc, 'a', 'b') j AS a, b;
--= y <- t.q T, t.s T
--= b <- t.doc T

-- case: stack
-- dialect: spark
SELECT id, stack(2, 'a', a, 'b', b) AS (name, val) FROM t;
--= id <- t.id I
--= name <-
--= val <- t.a T, t.b T

-- case: names-by-position
-- dialect: hive
SELECT a, b + 1, count(*) FROM t GROUP BY a, b;
--= a <- t.a I
--= _c1 <- t.b T
--= _c2 <-

-- case: names-as-printed
-- dialect: spark
SELECT t.a+1, COUNT(*), SUM(t.b * 2), CAST(c AS INT) FROM t GROUP BY ALL;
--= (a + 1) <- t.a T
--= count(1) <-
--= sum((b * 2)) <- t.b A
--= c <- t.c T

-- case: script-is-opaque
-- dialect: hive
SELECT TRANSFORM (a) USING 'clean.py' AS (b) FROM t;
--= b <- clean.py.b I, t.a T
--= assumed t.a

-- case: partitioned-table-function
-- dialect: hive
CREATE TABLE t (a INT, k INT);
SELECT a FROM noop(ON t PARTITION BY k);
--= a <- t.a I
--= status ANALYZED

-- case: zipped-arrays
-- dialect: spark
SELECT z.qty FROM t LATERAL VIEW explode(arrays_zip(sku, qty)) e AS z;
--= qty <- t.qty T

-- case: fold-over-structs
-- dialect: spark
CREATE TABLE t (items ARRAY<STRUCT<n: INT, px: INT>>, base INT);
SELECT aggregate(items, named_struct('sum', base), (acc, x) -> named_struct('sum', acc.sum + x.px), acc -> acc.sum) AS total FROM t;
--= total <- t.items.px T, t.base T
--= status ANALYZED

-- case: lambda-over-two-arrays
-- dialect: spark
CREATE TABLE t (a ARRAY<STRUCT<p: INT>>, b ARRAY<STRUCT<q: INT>>);
SELECT zip_with(a, b, (x, y) -> x.p + y.q) AS s, transform(a, (x, i) -> x.p + i) AS r FROM t;
--= s <- t.a.p T, t.b.q T
--= r <- t.a.p T
--= status ANALYZED

-- case: field-by-subscript
-- dialect: spark
CREATE TABLE t (s STRUCT<a: INT, b: INT>);
SELECT s['a'] AS a FROM t;
--= a <- t.s.a I

-- case: latest-by-a-struct
-- dialect: spark
SELECT latest.v FROM (SELECT max(struct(ts, v)) AS latest FROM t GROUP BY k);
--= v <- t.v A

-- case: time-window
-- dialect: spark
SELECT window.start AS since, count(*) AS n FROM hit GROUP BY window(seen, '5 minutes');
--= since <- hit.seen T
--= n <-
--= indirect GROUP_BY hit.seen

-- case: except-of-a-field
-- dialect: spark
CREATE TABLE t (id INT, who STRUCT<name: STRING, ssn: STRING>);
SELECT * EXCEPT (who.ssn) FROM t;
--= id <- t.id I
--= who <- t.who.name I

-- case: pivot-of-one-aggregate
-- dialect: spark
SELECT * FROM (SELECT shop, q, net FROM sale) PIVOT (sum(net) AS total FOR q IN (1 AS one, 2));
--= shop <- sale.shop I
--= one <- sale.net A
--= 2 <- sale.net A

-- case: extend-sees-its-own-aliases
-- dialect: spark
CREATE TABLE t (a INT);
FROM t |> EXTEND a + 1 AS b, b * 2 AS c |> SELECT c;
--= c <- t.a T
--= status ANALYZED

-- case: user-is-a-column-first
-- dialect: spark
SELECT user, _metadata.file_path AS file FROM login;
--= user <- login.user I
--= file <-

-- case: files-by-path
-- dialect: spark
SELECT raw:a.b AS x FROM json.`/in/day`;
--= x <- /in/day.raw T
--= status ANALYZED

-- case: field-of-an-array-of-structs
-- dialect: spark
CREATE TABLE t (items ARRAY<STRUCT<n: INT, px: INT>>);
SELECT items.n AS ns, items[0].px AS px, element_at(items, 1).n AS n, size(items) AS len FROM t;
--= ns <- t.items.n I
--= px <- t.items.px T
--= n <- t.items.n T
--= len <- t.items T

-- case: parsed-json
-- dialect: spark
SELECT d.a, e.b FROM (SELECT from_json(doc, 'a INT, l ARRAY<STRUCT<b: INT>>') AS d FROM t) LATERAL VIEW explode(d.l) x AS e;
--= a <- t.doc T
--= b <- t.doc T

-- case: collected-structs-exploded
-- dialect: spark
SELECT r.b FROM (SELECT explode(collect_list(struct(a, b))) AS r FROM t);
--= b <- t.b A

-- case: generator-in-from
-- dialect: spark
SELECT pos, col, id FROM t, LATERAL posexplode(t.l), range(3);
--= pos <-
--= col <- t.l T
--= id <-

-- case: distribute-by-only-sorts
-- dialect: hive
SELECT a FROM t TABLESAMPLE (BUCKET 1 OUT OF 2 ON rand()) SORT BY b;
--= indirect SORT t.b

-- case: pivot-of-a-join
-- dialect: spark
CREATE TABLE a (k INT, q INT);
CREATE TABLE b (j INT, v INT);
SELECT * FROM a JOIN b ON k = j PIVOT (sum(v) FOR q IN (1));
--= k <- a.k I
--= j <- b.j I
--= 1 <- b.v A

-- case: keys-of-a-table-argument-see-its-alias
-- dialect: hive
CREATE TABLE t (a INT, k INT);
SELECT a FROM noop(ON (SELECT * FROM t) j PARTITION BY j.k);
--= a <- t.a I
--= indirect WINDOW t.k
--= status ANALYZED

-- case: struct-names-its-fields-by-position
-- dialect: hive
SELECT struct(a, b).col2 AS b FROM t;
--= b <- t.b I

-- case: lateral-view-then-join
-- dialect: hive
SELECT e.tag, u.name FROM t LATERAL VIEW explode(t.tags) e AS tag JOIN u ON u.tag = e.tag;
--= tag <- t.tags T
--= name <- u.name I
--= indirect JOIN u.tag, JOIN t.tags

-- case: lateral-view-column-hides-the-unknown
-- dialect: hive
SELECT tag FROM t LATERAL VIEW explode(split(tag, ',')) e AS tag;
--= tag <- t.tag T

-- case: alias-of-a-generator-of-structs
-- dialect: spark
SELECT x.n FROM (SELECT explode(items) AS x FROM t);
--= n <- t.items.n T

-- case: grouping-id
-- dialect: hive
SELECT a, GROUPING__ID AS g FROM t GROUP BY a, b GROUPING SETS (a, (a, b));
--= a <- t.a I
--= g <-
--= indirect GROUP_BY t.a, GROUP_BY t.b

-- case: columns-by-regular-expression
-- dialect: hive
CREATE TABLE t (a INT, b INT) PARTITIONED BY (ds STRING);
SELECT `(ds|b)?+.+` FROM t;
--= a <- t.a I
--= status ANALYZED
