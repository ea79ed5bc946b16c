CREATE TABLE "</script><script>alert(1)</script>" ("<img src=x onerror=alert(2)>" text, "a""b'c&amp;" text);

CREATE FUNCTION "<b>bold</b>"("<!--" text) RETURNS TABLE ("$& #?=%20" text) LANGUAGE sql
AS $$ SELECT "<!--" || '<script>' $$;

CREATE VIEW "<h1>view</h1>" AS
SELECT f."$& #?=%20", t."a""b'c&amp;" || '</script><!--<script>' AS "größe 温度 🌡"
FROM "</script><script>alert(1)</script>" t, LATERAL "<b>bold</b>"(t."<img src=x onerror=alert(2)>") f;

CREATE USER ann PASSWORD 'hunter2';
CREATE VIEW remote AS SELECT 'host=db password=swordfish' AS address;

CREATE FUNCTION login(who text, password text) RETURNS TABLE (ok text) LANGUAGE sql AS $$ SELECT who $$;
CREATE VIEW session AS SELECT ok FROM login('ann', 'letmein');
