-- The experiment's built-in methods, gathered by the package that they follow.
SELECT group_concat(name, ', ') || coalesce(' (following ' || follows || ')', '') AS words
FROM (SELECT name, follows, min(id) AS id
      FROM plan_methods
      WHERE name <> 'external' AND id IN (SELECT method_id FROM current_records)
      GROUP BY name
      ORDER BY id)
GROUP BY follows
ORDER BY min(id);
