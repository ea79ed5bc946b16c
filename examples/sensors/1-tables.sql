-- A network of temperature sensors. Run from the project's root:
--   bin/calcite-lineage analyze --dialect postgres examples/sensors

CREATE TABLE sites (
    id      integer PRIMARY KEY,
    name    text NOT NULL,
    region  text NOT NULL
);

-- A sensor's true temperature is celsius * gain + bias.
CREATE TABLE sensors (
    id       integer PRIMARY KEY,
    site_id  integer NOT NULL REFERENCES sites (id),
    gain     numeric(6, 4) NOT NULL DEFAULT 1,
    bias     numeric(6, 2) NOT NULL DEFAULT 0,
    active   boolean NOT NULL DEFAULT true
);

CREATE TABLE readings (
    sensor_id  integer NOT NULL REFERENCES sensors (id),
    taken_at   timestamp NOT NULL,
    celsius    numeric(5, 2) NOT NULL,
    quality    smallint NOT NULL
);

CREATE INDEX readings_by_sensor ON readings (sensor_id, taken_at);

-- Filled by 4-load.sql.
CREATE TABLE heat_alerts (
    site      text,
    day       date,
    peak      numeric,
    severity  text
);
