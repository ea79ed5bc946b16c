-- case: group-window
-- dialect: flink
SELECT TUMBLE_START(ts, INTERVAL '1' HOUR) AS since, COUNT(*) FROM hit GROUP BY TUMBLE(ts, INTERVAL '1' HOUR);
--= since <- hit.ts T
--= EXPR$1 <-
--= indirect GROUP_BY hit.ts

-- case: window-with-named-arguments
-- dialect: flink
SELECT window_end, px FROM HOP(DATA => TABLE bid, TIMECOL => DESCRIPTOR(ts), SLIDE => INTERVAL '1' MINUTE, SIZE => INTERVAL '5' MINUTES);
--= window_end <- bid.ts T
--= px <- bid.px I
--= no calls

-- case: temporal-join
-- dialect: flink
SELECT o.amt * r.rate AS eur FROM ord o JOIN fx FOR SYSTEM_TIME AS OF o.ts AS r ON r.cur = o.cur;
--= eur <- ord.amt T, fx.rate T
--= indirect JOIN ord.ts, JOIN fx.cur, JOIN ord.cur

-- case: statement-set
-- dialect: flink
EXECUTE STATEMENT SET BEGIN INSERT INTO a SELECT x FROM s; INSERT INTO b SELECT u.n FROM s CROSS JOIN UNNEST(s.items) AS u; END;
--= a.x <- s.x I
--= b.n <- s.items.n T

-- case: match-recognize
-- dialect: flink
SELECT m.low FROM tick MATCH_RECOGNIZE (PARTITION BY sym ORDER BY ts MEASURES LAST(D.px) AS low ONE ROW PER MATCH AFTER MATCH SKIP TO LAST D PATTERN (S D+) DEFINE D AS D.px < S.px) m;
--= low <- tick.px T

-- case: last-value-aggregates-without-over
-- dialect: flink
SELECT LAST_VALUE(px) AS px, LAST_VALUE(qty) OVER (ORDER BY ts) AS qty FROM t GROUP BY sym;
--= px <- t.px A
--= qty <- t.qty T

-- case: time-units
-- dialect: flink
SELECT FLOOR(ts TO HOUR) AS h, TIMESTAMPDIFF(DAY, ts, due) AS d, CURRENT_ROW_TIMESTAMP() AS now FROM t;
--= h <- t.ts T
--= d <- t.ts T, t.due T
--= now <-

-- case: insert-skips-computed-columns
-- dialect: flink
CREATE TABLE sink (a INT, pt AS PROCTIME(), off BIGINT METADATA VIRTUAL, b INT) WITH ('connector' = 'kafka');
INSERT INTO sink SELECT x, y FROM src;
--= sink.a <- src.x I
--= sink.b <- src.y I
