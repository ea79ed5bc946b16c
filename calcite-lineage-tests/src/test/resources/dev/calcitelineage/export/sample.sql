-- Uses every field of the report.
CREATE TYPE address AS (city text, zip text);
CREATE TABLE people (id int, home address);
CREATE FUNCTION homes(p_id int, p_suffix text DEFAULT '') RETURNS TABLE (city text) LANGUAGE sql
AS $$ SELECT (home).city || p_suffix FROM people WHERE id = p_id $$;
CREATE FUNCTION twin(a int) RETURNS TABLE (v int) LANGUAGE sql AS 'SELECT 1';
CREATE FUNCTION twin(a int) RETURNS TABLE (v int) LANGUAGE sql AS 'SELECT 2';
CREATE FUNCTION native(a int) RETURNS TABLE (v int) LANGUAGE c AS 'lib', 'native';
CREATE PROCEDURE refill(p_id int) LANGUAGE sql AS $$ INSERT INTO elsewhere SELECT city FROM homes(p_id) $$;
CREATE VIEW cities AS SELECT h.city FROM people p, homes(p.id) h;
CREATE TEMPORARY TABLE scratch AS SELECT n.v, t.v AS w FROM people p, native(p.id) n, twin(p.id) t;
SELECT either FROM left_side, right_side;
COPY people TO '/tmp/people.csv';
SELECT FROM WHERE;
GRANT SELECT ON people TO ann;
