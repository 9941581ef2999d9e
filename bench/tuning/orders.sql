-- Synthetic work for H2: loads, indexes, joins, groups and updates.
CREATE TABLE customers(id INT PRIMARY KEY, name VARCHAR, region INT);
CREATE TABLE orders(id INT PRIMARY KEY, customer INT, amount DECIMAL(10, 2), placed DATE);
CREATE INDEX ON orders(customer);
INSERT INTO customers SELECT x, 'customer ' || x, mod(x, 17) FROM system_range(1, 2000);
INSERT INTO orders SELECT x, 1 + mod(x * 31, 2000), mod(x * 7919, 10000) / 100.0, dateadd(DAY, mod(x, 365), DATE '2020-01-01')
FROM system_range(1, 20000);
SELECT region, count(*), sum(amount), max(name) FROM orders o JOIN customers c ON c.id = o.customer GROUP BY region ORDER BY 3;
UPDATE orders SET amount = amount * 1.1 WHERE mod(customer, 5) = 0;
SELECT name, placed, rank() OVER (PARTITION BY region ORDER BY amount) FROM orders o JOIN customers c ON c.id = o.customer
WHERE name LIKE '%7%' ORDER BY 3, 1;
DELETE FROM orders WHERE placed < DATE '2020-02-01';
