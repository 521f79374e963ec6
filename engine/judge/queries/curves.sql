-- The points of each method's curve at each depth, by rising size. `failures` are those of the method
-- anywhere on the curve with as many cells, even at a size where it has no result.
WITH points AS (SELECT *, sum(failed) OVER (PARTITION BY curve, method_id, cells) AS failures FROM curve_points)
SELECT p.*, t.power AS target, fdr_verdict = 'exceeded' AS exceeds_fdr, is_within_limit AND NOT failures AS is_usable,
       row_number() OVER (PARTITION BY curve, method_id, depth ORDER BY size, scenario_id) AS step
FROM points p, plan_target t WHERE (p.power NOT NULL AND p.fdr NOT NULL) OR failed
ORDER BY curve_id, method_id, depth, step;
