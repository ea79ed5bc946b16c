CREATE SCHEMA sales;
CREATE TABLE sales.orders (
  id int PRIMARY KEY, customer struct(id int, city text), net decimal(12, 2), rate decimal(4, 2),
  gross decimal(12, 2) AS (net * (1 + rate))
);
CREATE INDEX by_net ON sales.orders (net);
CREATE MACRO taxed(net, rate := 0.2) AS net * (1 + rate);
CREATE MACRO sales.above(low, high := 1000) AS TABLE
SELECT id, o.customer.city AS city, net FROM sales.orders o WHERE net BETWEEN low AND high;
CREATE VIEW cities (city, total) AS SELECT city, sum(taxed(net)) FROM sales.above(10) GROUP BY city;
