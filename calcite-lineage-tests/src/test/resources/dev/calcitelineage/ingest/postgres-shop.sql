CREATE SCHEMA "Sales Dept";
CREATE TYPE address AS (street text, city text);
CREATE TYPE state AS ENUM ('open', 'paid');
CREATE DOMAIN amount AS numeric(12, 2);
CREATE TABLE customers (id int PRIMARY KEY, name text, home address, password text);
CREATE TABLE orders (
  id int, customer_id int REFERENCES customers (id), placed date, state state, net amount, rate numeric,
  gross numeric GENERATED ALWAYS AS (net * (1 + rate)) STORED
);
CREATE TABLE visits (day date, customer_id int) PARTITION BY RANGE (day);
CREATE TABLE visits_2030 PARTITION OF visits FOR VALUES FROM ('2030-01-01') TO ('2031-01-01');
CREATE TABLE audit (order_id int, net numeric);
CREATE INDEX orders_placed ON orders (placed);

CREATE FUNCTION orders_of(who int, since date DEFAULT '2000-01-01')
RETURNS TABLE (id int, gross numeric) LANGUAGE sql
AS $$ SELECT o.id, o.gross FROM orders o WHERE o.customer_id = who AND o.placed >= since $$;

CREATE FUNCTION larger(a numeric, b numeric) RETURNS numeric LANGUAGE sql RETURN greatest(a, b);
CREATE AGGREGATE largest(numeric) (SFUNC = larger, STYPE = numeric);

CREATE FUNCTION log_order() RETURNS trigger LANGUAGE plpgsql
AS $$ BEGIN INSERT INTO audit VALUES (NEW.id, NEW.net); RETURN NEW; END $$;
CREATE TRIGGER logged AFTER INSERT ON orders FOR EACH ROW EXECUTE FUNCTION log_order();

CREATE PROCEDURE reset(who int, fresh text) LANGUAGE plpgsql AS $$
BEGIN
  UPDATE customers SET password=fresh WHERE id = who;
  RAISE NOTICE 'sync with host=replica password=hunter2';
END $$;

CREATE VIEW "Sales Dept"."Best Orders" AS
SELECT c.name AS "Customer", (c.home).city, largest(o.gross) AS best
FROM customers c CROSS JOIN LATERAL orders_of(c.id) o
GROUP BY c.name, (c.home).city;

CREATE MATERIALIZED VIEW busy_days AS SELECT day, count(customer_id) AS visits FROM visits GROUP BY day;
