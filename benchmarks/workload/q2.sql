WITH totals AS (SELECT order_id, sum(quantity * price) AS total FROM lines GROUP BY order_id)
SELECT c.name, t.total, rank() OVER (PARTITION BY c.region ORDER BY t.total DESC) AS place,
       CASE WHEN t.total > (SELECT avg(total) FROM totals) THEN 'large' ELSE o.status END AS label
FROM totals t JOIN orders o ON o.id = t.order_id JOIN customers c ON c.id = o.customer_id;
