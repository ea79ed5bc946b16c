create table customers (id integer, name varchar(40), region varchar(20), since date);
create table orders (id integer, customer_id integer, placed date, status varchar(10));
create table lines (order_id integer, product varchar(40), quantity integer, price decimal(9,2));
