-- The good readings of one sensor, corrected.
-- p_gain and p_bias flow into a column; p_sensor and p_quality only choose rows.
CREATE FUNCTION calibrated(p_sensor integer, p_gain numeric, p_bias numeric, p_quality integer DEFAULT 80)
RETURNS TABLE (taken_at timestamp, celsius numeric)
LANGUAGE sql STABLE
AS $$
    SELECT r.taken_at, r.celsius * p_gain + p_bias
    FROM readings r
    WHERE r.sensor_id = p_sensor AND r.quality >= p_quality
$$;

-- One row a day for a site. It calls calibrated() for each of the site's sensors,
-- so its columns trace through two function bodies.
CREATE FUNCTION daily_temperatures(p_site integer)
RETURNS TABLE (day date, mean numeric, peak numeric)
LANGUAGE sql STABLE
AS $$
    SELECT c.taken_at::date, avg(c.celsius), max(c.celsius)
    FROM sensors s
    CROSS JOIN LATERAL calibrated(s.id, s.gain, s.bias) AS c
    WHERE s.site_id = p_site AND s.active
    GROUP BY c.taken_at::date
$$;
