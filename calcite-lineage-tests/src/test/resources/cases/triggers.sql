-- case: function-writes-an-audit-row
-- dialect: postgres
CREATE TABLE acct (id int, balance numeric); CREATE TABLE audit (id int, delta numeric, op text);
CREATE FUNCTION log_it() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NEW.balance <> OLD.balance THEN INSERT INTO audit VALUES (NEW.id, NEW.balance - OLD.balance, TG_OP); END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER t AFTER UPDATE ON acct FOR EACH ROW EXECUTE FUNCTION log_it();
--= audit.id <- acct.id I
--= audit.delta <- acct.balance T
--= audit.op <-
--= indirect FILTER acct.balance
--= status ANALYZED

-- case: assigning-to-new-writes-the-table
-- dialect: postgres
CREATE TABLE line (qty int, price numeric, total numeric, live boolean);
CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN NEW.total := NEW.qty * NEW.price; RETURN NEW; END $$;
CREATE TRIGGER t BEFORE INSERT ON line FOR EACH ROW WHEN (NEW.live) EXECUTE PROCEDURE fill();
--= line.total <- line.qty T, line.price T
--= indirect CONDITIONAL line.live
--= status ANALYZED

-- case: whole-row-is-copied-by-position
-- dialect: postgres
CREATE TABLE emp (name text, pay int); CREATE TABLE emp_log (op char(1), who text, amount int);
CREATE FUNCTION log_it() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN INSERT INTO emp_log SELECT 'I', NEW.*; RETURN NULL; END $$;
CREATE TRIGGER t AFTER INSERT ON emp FOR EACH ROW EXECUTE FUNCTION log_it();
--= emp_log.op <-
--= emp_log.who <- emp.name I
--= emp_log.amount <- emp.pay I
--= status ANALYZED

-- case: transition-table
-- dialect: postgres
CREATE TABLE emp (name text, pay int); CREATE TABLE emp_log (who text);
CREATE FUNCTION log_it() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN INSERT INTO emp_log SELECT name FROM added WHERE pay > 0; RETURN NULL; END $$;
CREATE TRIGGER t AFTER INSERT ON emp REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION log_it();
--= emp_log.who <- emp.name I
--= indirect FILTER emp.pay
--= status ANALYZED

-- case: rule
-- dialect: postgres
CREATE TABLE lace (name text, stock int); CREATE TABLE lace_log (name text);
CREATE RULE r AS ON UPDATE TO lace WHERE NEW.stock <> OLD.stock DO INSERT INTO lace_log VALUES (NEW.name);
--= lace_log.name <- lace.name I
--= indirect FILTER lace.stock

-- case: inserted-and-deleted
-- dialect: tsql
CREATE TABLE dbo.item (id int, price money); CREATE TABLE dbo.change (id int, delta money);
GO
CREATE TRIGGER dbo.t ON dbo.item AFTER UPDATE AS
IF UPDATE(price) INSERT change SELECT i.id, i.price - d.price FROM inserted i JOIN deleted d ON d.id = i.id
--= change.id <- item.id I
--= change.delta <- item.price T
--= indirect JOIN item.id
--= status ANALYZED

-- case: oracle-row-trigger
-- dialect: oracle
CREATE TABLE emp (id NUMBER, sal NUMBER, name VARCHAR2(9)); CREATE TABLE hist (id NUMBER, sal NUMBER);
CREATE OR REPLACE TRIGGER t BEFORE UPDATE OF sal ON emp FOR EACH ROW WHEN (new.sal > 0)
BEGIN
  :new.name := UPPER(:new.name);
  IF UPDATING THEN INSERT INTO hist VALUES (:old.id, :old.sal); END IF;
END;
/
--= hist.id <- emp.id I
--= hist.sal <- emp.sal I
--= emp.name <- emp.name T
--= status ANALYZED

-- case: mysql-row-trigger
-- dialect: mysql
CREATE TABLE Line (Qty INT, Price INT, Total INT);
CREATE TRIGGER t BEFORE INSERT ON Line FOR EACH ROW SET NEW.total = NEW.qty * NEW.price;
-- spelling: exact
--= Line.Total <- Line.Qty T, Line.Price T
--= status ANALYZED

-- case: snowflake-task
-- dialect: snowflake
CREATE TABLE a (v INT); CREATE TABLE b (v INT);
CREATE PROCEDURE load_b() RETURNS INT LANGUAGE SQL AS $$ BEGIN INSERT INTO b SELECT v FROM a; RETURN 1; END; $$;
CREATE TASK t WAREHOUSE = w SCHEDULE = '5 MINUTE' AS CALL load_b();
--= b.v <- a.v I
--= status ANALYZED

-- case: constant-is-written-under-a-condition
-- dialect: postgres
CREATE TABLE t (id int, changed timestamp);
CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN IF TG_OP = 'UPDATE' THEN NEW.changed = now(); END IF; RETURN NEW; END $$;
CREATE TRIGGER tr BEFORE UPDATE ON t FOR EACH ROW EXECUTE FUNCTION touch();
--= t.changed <-
--= status ANALYZED

-- case: built-in-search-vector
-- dialect: postgres
CREATE TABLE film (title text, plot text, words tsvector);
CREATE TRIGGER tr BEFORE INSERT ON film FOR EACH ROW
EXECUTE FUNCTION tsvector_update_trigger('words', 'pg_catalog.english', title, plot);
--= film.words <- film.title T, film.plot T
--= status ANALYZED

-- case: a-triggers-function-calls-its-namesake
-- dialect: postgres
CREATE TABLE t (a int, b int);
CREATE FUNCTION f() RETURNS int LANGUAGE sql AS 'SELECT 1';
CREATE FUNCTION trg.f() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.a := NEW.b + f(); RETURN NEW; END $$;
CREATE TRIGGER x BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION trg.f();
--= t.a <- t.b T
--= status ANALYZED
