SELECT c.region, o.status, count(*) AS orders, sum(l.quantity * l.price) AS revenue
FROM customers c JOIN orders o ON o.customer_id = c.id JOIN lines l ON l.order_id = o.id
WHERE o.placed >= DATE '2020-01-01' GROUP BY c.region, o.status ORDER BY revenue DESC;
