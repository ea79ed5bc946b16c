-- The view never names readings or sensors, yet its temperatures come from both.
CREATE VIEW site_days AS
SELECT st.name AS site, st.region, d.day, d.mean, d.peak
FROM sites st,
     LATERAL daily_temperatures(st.id) AS d;
