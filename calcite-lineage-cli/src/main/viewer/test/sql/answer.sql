CREATE TABLE prices (item integer, price numeric);
CREATE TABLE orders (id integer, item integer, total numeric, rebate numeric);
CREATE TABLE ledger (id integer, amount numeric, checked boolean);
CREATE TABLE "=cmd" (amount numeric);

INSERT INTO orders (item, total) SELECT item, price FROM prices WHERE item > 0;

CREATE FUNCTION totals(p_item integer) RETURNS TABLE (total numeric) LANGUAGE sql AS $$
  SELECT total FROM orders WHERE item = p_item
$$;
CREATE VIEW item_totals AS SELECT t.sum FROM totals(1) AS t (sum);
CREATE VIEW large_orders AS SELECT id FROM orders WHERE total > 100;

-- The value comes back to its table on the second hop.
CREATE PROCEDURE book() LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO ledger (id, amount) SELECT id, total FROM orders;
  UPDATE ledger l SET amount = o.total * 2 FROM orders o WHERE o.id = l.id AND o.total > 0;
END $$;
CREATE PROCEDURE refund() LANGUAGE sql AS $$ UPDATE orders SET rebate = (SELECT max(amount) FROM ledger) $$;
CREATE PROCEDURE nightly() LANGUAGE plpgsql AS $$ BEGIN CALL book(); END $$;

-- No edge starts at the column in these two.
CREATE PROCEDURE reset() LANGUAGE sql AS $$ UPDATE orders SET total = 0 $$;
CREATE PROCEDURE verify() LANGUAGE plpgsql AS $$
BEGIN
  RAISE NOTICE '%', (SELECT max(total) FROM orders);
END $$;

CREATE PROCEDURE report() LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "=cmd" SELECT total FROM orders;
  EXECUTE current_setting('report.sql');
END $$;
SELECT amount FROM ledger;
