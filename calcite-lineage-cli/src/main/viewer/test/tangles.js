/** Two tables that feed each other, a procedure of 145 nodes, and one in which all feeds all. */
export function tangles() {
  const numbered = (size, item) => Array.from({ length: size }, (_, i) => item(i)).join("\n");
  return `
CREATE TABLE origin (v integer);
CREATE TABLE stock (v integer);
CREATE TABLE backlog (v integer);
INSERT INTO stock SELECT v FROM origin;
INSERT INTO backlog SELECT v + 1 FROM stock;
INSERT INTO stock SELECT v - 1 FROM backlog;
CREATE VIEW report AS SELECT v FROM backlog;

CREATE TABLE arrivals (a integer);
CREATE TABLE queue (id integer);
CREATE TABLE done (id integer);
INSERT INTO done SELECT id FROM queue;
INSERT INTO queue SELECT a FROM arrivals WHERE a NOT IN (SELECT id FROM done);

CREATE TABLE tally (n integer);
UPDATE tally SET n = n + 1;

CREATE TABLE log (message text);
CREATE PROCEDURE note(p_message text) LANGUAGE sql AS $$ INSERT INTO log VALUES (p_message) $$;
${numbered(60, (i) => `CREATE TABLE in_${i} (a integer, b integer);`)}
${numbered(30, (i) => `CREATE TABLE out_${i} (a integer);`)}
CREATE PROCEDURE nightly() LANGUAGE plpgsql AS $$ BEGIN
${numbered(30, (i) => `INSERT INTO out_${i} SELECT x.a + y.a FROM in_${i} x, in_${i + 30} y;`)}
${numbered(53, (i) => `CALL note('step ${i}');`)}
END $$;

CREATE PROCEDURE mix() LANGUAGE plpgsql AS $$ DECLARE v integer := 0; BEGIN
${numbered(14, (i) => `v := v + (SELECT max(a) FROM in_${i});`)}
${numbered(14, (i) => `INSERT INTO out_${i} VALUES (v);`)}
END $$;`;
}
