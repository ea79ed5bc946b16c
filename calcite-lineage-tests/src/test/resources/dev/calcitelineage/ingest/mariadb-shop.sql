CREATE TABLE orders (
  id int PRIMARY KEY, customer_id int, net decimal(12, 2), rate decimal(4, 2),
  gross decimal(12, 2) AS (net * (1 + rate)) VIRTUAL
);
CREATE TABLE `order log` (order_id int, net decimal(12, 2));
CREATE VIEW totals AS SELECT customer_id, sum(gross) AS gross FROM orders GROUP BY customer_id;
CREATE FUNCTION taxed(net decimal(12, 2), rate decimal(4, 2)) RETURNS decimal(12, 2) DETERMINISTIC
RETURN net * (1 + rate);
CREATE PROCEDURE archive(IN who int, OUT total decimal(12, 2))
BEGIN
  INSERT INTO `order log` SELECT id, taxed(net, rate) FROM orders WHERE customer_id = who;
  SELECT sum(net) INTO total FROM orders;
END;
CREATE TRIGGER logged AFTER INSERT ON orders FOR EACH ROW INSERT INTO `order log` VALUES (NEW.id, NEW.net);
