-- One row if the store has a search. A shard's search is over once it has a row in search_ended.
SELECT coalesce(min(shards - ended), 1) AS missing, max(shards) AS shards
FROM (SELECT shards, count(*) AS ended FROM search_ended GROUP BY shards)
GROUP BY '' UNION ALL
SELECT 1, 1 FROM experiment WHERE key = 'search' AND NOT EXISTS (SELECT 1 FROM search_ended);
