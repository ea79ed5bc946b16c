-- case: each-branch-assigns
-- dialect: oracle
CREATE TABLE t (a int, b int, c int);
CREATE TABLE d (v int);
DECLARE x int; y int; z int;
BEGIN
  SELECT a, b, c INTO x, y, z FROM t;
  $IF $$debug $THEN x := y; $ELSE x := z; $END
  INSERT INTO d VALUES (x);
END;
--= table D
--=   V <- T.B I, T.C I

-- case: no-branch-may-be-compiled
-- dialect: oracle
CREATE TABLE t (a int, b int, c int);
CREATE TABLE d (v int);
DECLARE x int; y int; z int;
BEGIN
  SELECT a, b, c INTO x, y, z FROM t;
  $IF $$debug $THEN x := y; $ELSIF $$trace $THEN x := z; $END
  INSERT INTO d VALUES (x);
END;
--= table D
--=   V <- T.A I, T.B I, T.C I

-- case: a-return-ends-only-its-branch
-- dialect: oracle
CREATE TABLE t (a int, b int, c int);
CREATE TABLE d (v int);
DECLARE x int; y int; z int;
BEGIN
  SELECT a, b, c INTO x, y, z FROM t;
  $IF $$debug $THEN RETURN; $END
  INSERT INTO d VALUES (x);
END;
--= table D
--=   V <- T.A I

-- case: directives-nest
-- dialect: oracle
CREATE TABLE t (a int, b int, c int);
CREATE TABLE d (v int);
DECLARE x int; y int; z int;
BEGIN
  SELECT a, b, c INTO x, y, z FROM t;
  $IF $$a $THEN $IF $$b $THEN x := y; $ELSE x := z; $END $ELSE $ERROR 'no' $END x := 0; $END
  INSERT INTO d VALUES (x);
END;
--= table D
--=   V <- T.B I, T.C I

-- case: a-directive-in-a-comment-is-none
-- dialect: oracle
CREATE TABLE t (a int, b int, c int);
CREATE TABLE d (v int);
DECLARE x int; y int; z int;
BEGIN
  SELECT a, b, c INTO x, y, z FROM t;
  /* $IF $$debug $THEN */ x := y; -- $END
  INSERT INTO d VALUES (x);
END;
--= table D
--=   V <- T.B I
