-- case: outer-join-marks
-- dialect: oracle
SELECT d.name, ROWNUM AS n, e.ROWID AS place, USER AS me FROM emp e, dept d WHERE e.dept = d.id (+);
--= name <- dept.name I
--= n <-
--= place <-
--= me <-
--= indirect FILTER emp.dept, FILTER dept.id

-- case: json-table
-- dialect: oracle
SELECT j.* FROM ord o, JSON_TABLE(o.doc, '$' COLUMNS (n FOR ORDINALITY, NESTED PATH '$.l[*]' COLUMNS (sku VARCHAR2(9) PATH '$.s'))) j;
--= n <-
--= sku <- ord.doc T
--= no calls

-- case: nested-table
-- dialect: oracle
CREATE TYPE phone AS OBJECT (kind VARCHAR2(9), num VARCHAR2(9));
/
CREATE TYPE phones AS TABLE OF phone;
/
CREATE TABLE cust (id NUMBER, tel phones) NESTED TABLE tel STORE AS tel_tab;
SELECT p.num, VALUE(p).kind AS kind FROM cust c, TABLE(c.tel) p;
--= num <- cust.tel.num T
--= kind <- cust.tel.kind T
--= status ANALYZED

-- case: list-of-values
-- dialect: oracle
SELECT v.* FROM t, TABLE(sys.odcinumberlist(t.a, t.b)) v;
--= column_value <- t.a T, t.b T
--= no calls

-- case: pivot-with-aliases
-- dialect: oracle
CREATE TABLE sale (shop NUMBER, q CHAR(2), net NUMBER);
SELECT * FROM sale PIVOT (SUM(net) AS total, COUNT(*) AS n FOR q IN ('Q1' AS one));
--= shop <- sale.shop I
--= one_total <- sale.net A
--= one_n <-

-- case: dual
-- dialect: oracle
SELECT SYSDATE, seq.NEXTVAL, (SELECT 1 FROM dual) AS one FROM sys.dual;
--= sysdate <-
--= nextval <-
--= one <-
--= status ANALYZED

-- case: minus
-- dialect: oracle
SELECT a FROM t MINUS SELECT b FROM u;
--= a <- t.a I
--= indirect FILTER u.b

-- case: unpivot-with-labels
-- dialect: oracle
CREATE TABLE t (id NUMBER, a NUMBER, b NUMBER);
SELECT * FROM t UNPIVOT INCLUDE NULLS (v FOR n IN (a AS 'x', b AS 'y'));
--= id <- t.id I
--= n <-
--= v <- t.a I, t.b I

-- case: rows-by-connect-by
-- dialect: oracle
SELECT REGEXP_SUBSTR(csv, '[^,]+', 1, LEVEL) AS part FROM t CONNECT BY LEVEL <= REGEXP_COUNT(csv, ',') + 1;
--= part <- t.csv T
--= indirect FILTER t.csv

-- case: root-of-a-hierarchy
-- dialect: oracle
SELECT CONNECT_BY_ROOT name AS top, CONNECT_BY_ISLEAF AS leaf FROM emp CONNECT BY NOCYCLE PRIOR id = boss ORDER SIBLINGS BY pay;
--= top <- emp.name T
--= leaf <-
--= indirect FILTER emp.id, FILTER emp.boss, SORT emp.pay

-- case: conditional-compilation-inside-a-statement
-- dialect: oracle
CREATE TABLE t (a NUMBER, b NUMBER);
CREATE TABLE d (x NUMBER);
BEGIN INSERT INTO d SELECT $IF $$old $THEN a $ELSE b $END FROM t; END;
--= d.x <- t.a I, t.b I
--= status ANALYZED

-- case: conditional-compilation-in-a-cursor-and-an-assignment
-- dialect: oracle
CREATE TABLE t (a NUMBER, b NUMBER, c NUMBER);
CREATE TABLE d (x NUMBER, y NUMBER);
DECLARE
  CURSOR cur IS SELECT $IF $$old $THEN a v, $ELSE b v, $END c FROM t;
  n NUMBER;
BEGIN
  FOR r IN cur LOOP
    n := $IF $$old $THEN r.c $ELSE 0 $END;
    INSERT INTO d VALUES (r.v, n);
  END LOOP;
END;
--= d.x <- t.a I, t.b I
--= d.y <- t.c I
--= status ANALYZED

-- case: third-branch-of-conditional-compilation-is-reported
-- dialect: oracle
CREATE TABLE t (a NUMBER, b NUMBER);
CREATE TABLE d (x NUMBER);
BEGIN INSERT INTO d SELECT $IF $$old $THEN a $ELSIF $$new $THEN b $ELSE 0 $END FROM t; END;
--= d.x <- t.a I
--= diagnostics SYNTAX
--= status PARTIALLY_ANALYZED

-- case: branches-of-whole-statements-are-all-read
-- dialect: oracle
CREATE TABLE t (a NUMBER, b NUMBER);
CREATE TABLE d (x NUMBER);
BEGIN $IF $$old $THEN INSERT INTO d SELECT a FROM t; $ELSE INSERT INTO d SELECT b FROM t; $END END;
--= d.x <- t.a I, t.b I
--= status ANALYZED
