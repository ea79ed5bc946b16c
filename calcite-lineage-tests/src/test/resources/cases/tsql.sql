-- case: pivot
-- dialect: tsql
SELECT shop, [1] AS jan FROM (SELECT shop, MONTH(paid) AS m, net FROM sale) s PIVOT (SUM(net) FOR m IN ([1], [2])) p;
--= shop <- sale.shop I
--= jan <- sale.net A
--= indirect GROUP_BY sale.shop, CONDITIONAL sale.paid

-- case: unpivot
-- dialect: tsql
CREATE TABLE t (id int, a int, b int);
SELECT * FROM t UNPIVOT (v FOR n IN (a, b)) u;
--= id <- t.id I
--= v <- t.a I, t.b I
--= n <-

-- case: xml-methods
-- dialect: tsql
SELECT n.c.value('@id', 'int') AS id, f.doc.query('/a').value('.', 'int') AS a FROM feed f CROSS APPLY f.doc.nodes('/r') n (c) WHERE f.meta.exist('/x') = 1;
--= id <- feed.doc T
--= a <- feed.doc T
--= indirect FILTER feed.meta
--= no calls

-- case: properties-are-no-fields
-- dialect: tsql
SELECT s.place.Lat AS lat, geography::Point(s.y, s.x, 4326).STDistance(s.place) AS far FROM shop s;
--= lat <- shop.place T
--= far <- shop.y T, shop.x T, shop.place T

-- case: string-split-and-openjson
-- dialect: tsql
SELECT p.value AS part, j.[key] AS k FROM t CROSS APPLY STRING_SPLIT(t.csv, ',') p OUTER APPLY OPENJSON(t.doc, '$.a') j;
--= part <- t.csv T
--= k <- t.doc T
--= no calls

-- case: date-parts-and-types
-- dialect: tsql
SELECT d = DATEDIFF(d, d, e), w = DATENAME(weekday, e), c = TRY_CONVERT(date, s, 103), i = IIF(a > 0, b, NULL) FROM t WITH (NOLOCK);
--= d <- t.d T, t.e T
--= w <- t.e T
--= c <- t.s T
--= i <- t.b T
--= indirect CONDITIONAL t.a

-- case: top-in-an-apply
-- dialect: tsql
SELECT l.px FROM item i OUTER APPLY (SELECT TOP 1 p.px FROM price p WHERE p.item = i.id ORDER BY p.since DESC) l;
--= px <- price.px I
--= indirect FILTER price.item, FILTER item.id, SORT price.since

-- case: system-views
-- dialect: tsql
SELECT o.name FROM sys.objects o CROSS APPLY sys.dm_exec_sql_text(o.handle) x;
--= status ANALYZED

-- case: concatenation-for-xml
-- dialect: tsql
SELECT STUFF((SELECT ',' + g.name FROM tag g WHERE g.post = p.id ORDER BY g.pos FOR XML PATH(''), TYPE).value('.', 'nvarchar(max)'), 1, 1, '') AS tags FROM post p;
--= tags <- tag.name A
--= indirect FILTER tag.post, FILTER post.id, SORT tag.pos

-- case: apply-of-values
-- dialect: tsql
SELECT (SELECT MAX(v) FROM (VALUES (t.a), (t.b)) x (v)) AS top1, y.k FROM t CROSS APPLY (VALUES (t.c + 1)) y (k);
--= top1 <- t.a A, t.b A
--= k <- t.c T

-- case: pivot-of-a-join
-- dialect: tsql
CREATE TABLE a (k int, q int);
CREATE TABLE b (j int, v int);
SELECT p.* FROM a JOIN b ON a.k = b.j PIVOT (SUM(v) FOR q IN ([1])) p;
--= k <- a.k I
--= j <- b.j I
--= 1 <- b.v A

-- case: method-in-set
-- dialect: tsql
CREATE TABLE t (id int, doc xml);
CREATE TABLE s (id int, doc xml);
UPDATE t SET doc.modify('delete /a') FROM s WHERE s.id = t.id;
--= t.doc <- t.doc T
--= status ANALYZED

-- case: linked-server-is-no-column
-- dialect: tsql
CREATE TABLE t (a int);
SELECT q.b FROM t JOIN OPENQUERY(Remote, 'SELECT b FROM u') q ON q.b = t.a;
--= diagnostics UNKNOWN_ROUTINE
