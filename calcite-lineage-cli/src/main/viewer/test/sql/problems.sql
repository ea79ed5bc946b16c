CREATE TABLE orders (id integer, note text);
CREATE TABLE archive.customers (id integer, name text);

CREATE FUNCTION pick(p integer) RETURNS TABLE (v integer) LANGUAGE sql AS $$ SELECT p $$;
CREATE FUNCTION pick(p date) RETURNS TABLE (v integer) LANGUAGE sql AS $$ SELECT 1 $$;
CREATE FUNCTION score(p text) RETURNS TABLE (v integer) LANGUAGE plpython3u AS $$ return [1] $$;

CREATE VIEW troubled AS
SELECT c.name, m.v AS missing, a.v AS ambiguous, s.v AS opaque
FROM orders o, customers c, LATERAL nowhere(o.id) m, LATERAL pick(c.name) a, LATERAL score(o.note) s;

SELECT FROM WHERE (;

GRANT SELECT ON orders TO reporting;

CREATE VIEW copied AS SELECT * FROM elsewhere;
CREATE VIEW picked AS SELECT code FROM copied;
