-- A row for each limit of each method, over the shards and the spaces. Goal 0 is that the method gives a result.
-- A failure in 4 / n of a space is hit by 4 of n even draws, on average. One of them is then followed up 19 times in 20.
WITH by_space AS (
    SELECT method, space, goal, metric, threshold, is_share, sign, bound, sum(points) AS points, sum(refused) AS refused,
           sum(even_draws) AS even_draws, sum(explored) AS explored, sum(pursued) AS pursued, sum(scored) AS scored,
           max(unseen_excess) AS unseen_excess, max(is_cut_short) AS is_cut_short, sum(failed) AS failed,
           min(message) AS message
    FROM search_efforts WHERE metric != 'neglected' GROUP BY method, space, goal
)
SELECT e.method, goal = 0 AS is_general, metric, threshold, is_share, sign > 0 AS is_over, bound,
       sum(points) AS points, sum(refused) AS refused, sum(explored) AS explored, sum(pursued) AS pursued,
       max(is_cut_short) AS is_cut_short, sum(failed) AS failed, min(message) AS message,
       min(iif(scored = 0, space, NULL)) AS unscored_in,
       min(1, 4.0 / max(1, min(even_draws))) AS unseen_share,
       iif(is_share, max(0, min(1, bound + sign * max(unseen_excess))), bound + sign * max(unseen_excess)) AS unseen,
       (SELECT count(*) FROM distinct_failures f WHERE f.method = e.method) AS all_failures,
       (SELECT count(*) FROM distinct_failures f
        WHERE f.method = e.method AND f.metric = e.metric AND f.threshold IS e.threshold AND f.bound = e.bound) AS failures
FROM by_space e JOIN plan_methods m ON label = e.method
GROUP BY m.id, metric, threshold, sign, bound ORDER BY m.id, min(goal);
