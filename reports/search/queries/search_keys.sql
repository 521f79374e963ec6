SELECT space AS Scenario, key AS Setting, min(iif(position = 1, words, NULL)) AS Plain,
       iif(is_range, 'to ', '') || group_concat(iif(position > 1, words, NULL), ', ') AS "Other values"
FROM (SELECT *, rowid AS id, iif(key = 'group_sizes', replace(value, 'x', ' v '), value) AS words,
             row_number() OVER (PARTITION BY space, key ORDER BY rowid) AS position
      FROM search_keys ORDER BY id)
GROUP BY space, key ORDER BY min(id);
