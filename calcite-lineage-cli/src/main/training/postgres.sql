-- The launcher analyses this folder to learn which classes a typical run loads.
CREATE SCHEMA shop;
SET search_path TO shop, public;
CREATE TYPE address AS (city text, zip varchar(10));
CREATE TABLE customers (id serial PRIMARY KEY, name text NOT NULL, home address, tags text[], notes jsonb);
CREATE TABLE orders (id bigint, customer int REFERENCES customers (id), total numeric(9, 2) CHECK (total > 0), day date);
ALTER TABLE orders ADD COLUMN state char(1) DEFAULT 'n';
CREATE INDEX ON orders (customer);
COMMENT ON TABLE orders IS 'one row an order';

CREATE FUNCTION net(amount numeric) RETURNS numeric LANGUAGE sql AS 'SELECT amount / 1.2';

CREATE FUNCTION history(who int, since date DEFAULT NULL) RETURNS TABLE (day date, spent numeric) LANGUAGE plpgsql AS $$
DECLARE
    r record;
    n int := 0;
BEGIN
    SELECT count(*) INTO n FROM orders WHERE customer = who;
    IF n = 0 THEN
        RETURN QUERY SELECT since, 0.0;
    END IF;
    FOR r IN SELECT * FROM orders o WHERE o.customer = who LOOP
        day := r.day;
        spent := coalesce(spent, 0) + net(r.total);
        RETURN NEXT;
    END LOOP;
    EXECUTE format('DELETE FROM %I WHERE total IS NULL', 'orders');
EXCEPTION WHEN others THEN
    RAISE NOTICE 'failed';
END $$;

CREATE OR REPLACE VIEW ranking AS
WITH RECURSIVE steps (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM steps WHERE n < 9),
     sums AS (SELECT customer, sum(total) FILTER (WHERE state IN ('n', 'p')) AS total FROM orders GROUP BY ROLLUP (customer) HAVING count(DISTINCT id) > 1)
SELECT c.*, (c.home).city, c.notes ->> 'a' AS a, tag, h.spent,
       rank() OVER (PARTITION BY c.name ORDER BY s.total DESC ROWS UNBOUNDED PRECEDING) AS place,
       CASE WHEN s.total BETWEEN 1 AND 9 OR c.name LIKE 'a%' THEN CAST(s.total AS int) END AS small,
       (SELECT max(extract(year FROM day + INTERVAL '1' DAY)) FROM orders WHERE customer = c.id) AS latest
FROM customers c LEFT JOIN sums s ON s.customer = c.id, steps, unnest(c.tags) AS tag, LATERAL history(who => c.id) h
WHERE EXISTS (SELECT 1 FROM orders JOIN customers USING (id)) AND c.id NOT IN (SELECT id FROM orders);

SELECT * FROM (SELECT id, name FROM customers INTERSECT SELECT id, state FROM orders) x
EXCEPT (SELECT DISTINCT id, name FROM ranking) ORDER BY 1, name LIMIT 10;

CREATE TEMPORARY TABLE recent AS SELECT * FROM orders WHERE day > DATE '2020-01-01';
INSERT INTO orders (id, total) SELECT id, total FROM recent ON CONFLICT (id) DO UPDATE SET total = excluded.total;
UPDATE orders o SET state = substring(c.name FROM 1 FOR 1) FROM customers c WHERE c.id = o.customer;
MERGE INTO orders o USING recent r ON o.id = r.id WHEN MATCHED THEN UPDATE SET total = r.total WHEN NOT MATCHED THEN INSERT (id) VALUES (r.id);
COPY orders TO '/orders.csv';
DROP TABLE recent;

-- Faults have classes of their own.
SELECT a, nme, f.x FROM customers, missing, nowhere(1) f;
SELECT (1;
