CREATE TABLE archive.patients_seen (patients integer);
CREATE TABLE public_old.patients (id integer);
CREATE TABLE patients (id integer, email text, phone text, born date, ward text);
CREATE TABLE visits (patient integer, fee numeric, tax numeric);
CREATE VIEW letters AS SELECT id, email FROM patients;
CREATE VIEW mailing AS SELECT md5(email) AS digest FROM letters;
CREATE VIEW ages AS
SELECT id,
  born
FROM patients;
CREATE VIEW bills AS SELECT patient, fee AS amount, tax FROM visits;
CREATE VIEW takings AS SELECT sum(amount) AS total FROM bills;

CREATE FUNCTION note_visit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO archive.patients_seen VALUES (NEW.patient);
  RETURN NEW;
END $$;
CREATE TRIGGER /* for the archive */ "Visit Noted" AFTER INSERT ON visits FOR EACH ROW EXECUTE FUNCTION note_visit();

CREATE FUNCTION samples() RETURNS TABLE (id integer) LANGUAGE sql AS $$
  SELECT id FROM lab.samples $$;
CREATE VIEW tested AS SELECT id FROM samples();
SELECT nickname FROM patients;
