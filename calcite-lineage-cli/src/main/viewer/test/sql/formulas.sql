CREATE TABLE web_sales (net numeric, tax numeric, region text);
CREATE TABLE shop_sales (gross numeric, rebate numeric);
CREATE TABLE totals (amount numeric, state text);

CREATE VIEW all_sales AS
SELECT net + tax AS amount FROM web_sales
UNION ALL
SELECT gross - rebate FROM shop_sales;

CREATE VIEW by_region AS
WITH priced AS (SELECT region, net * tax AS price FROM web_sales),
passed AS (SELECT region, price FROM priced),
summed AS (SELECT region, sum(price) AS total FROM passed GROUP BY region)
SELECT round(total) AS rounded FROM summed;

CREATE PROCEDURE refresh() LANGUAGE plpgsql AS $$
DECLARE
  top numeric;
BEGIN
  top := 1 + 1;
  SELECT max(gross) INTO top FROM shop_sales;
  CREATE TEMP TABLE shares AS SELECT net / top AS share FROM web_sales;
  INSERT INTO totals SELECT abs(share), 'fresh' FROM shares;
  UPDATE totals SET amount = rebate * 2, state = upper('stale') FROM shop_sales;
END $$;

CREATE PROCEDURE nightly() LANGUAGE plpgsql AS $$ BEGIN CALL refresh(); END $$;
CALL nightly();

CREATE FUNCTION scaled(p_value numeric, p_factor numeric, p_at timestamptz) RETURNS TABLE (v numeric)
LANGUAGE sql AS $$ SELECT p_value * p_factor $$;

CREATE VIEW doubled AS SELECT s.v FROM web_sales w, scaled(w.net, 2, now()) s;
CREATE VIEW overfed AS SELECT s.v FROM web_sales w, scaled(w.net, 2, now(), w.tax) s;

CREATE TEMP TABLE kept AS SELECT net - tax AS taxed FROM web_sales;
SELECT ceil(taxed) FROM kept;
