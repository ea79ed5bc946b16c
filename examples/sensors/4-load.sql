-- A statement's lineage stops at the view. To walk on from there:
--   bin/calcite-lineage trace heat_alerts.peak --upstream --dialect postgres examples/sensors
INSERT INTO heat_alerts (site, day, peak, severity)
SELECT site,
       day,
       round(peak, 1),
       CASE WHEN mean > 30 THEN 'severe' ELSE 'moderate' END
FROM site_days
WHERE peak > 35;

-- A result set, such as a dashboard would ask for.
SELECT site, count(*) AS alerts, max(peak) AS hottest
FROM heat_alerts
GROUP BY site
ORDER BY hottest DESC;
