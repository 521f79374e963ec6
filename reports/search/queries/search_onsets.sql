-- Of the failure ?1, in the order of the keys and of their values. Each has a position of its own, which its tick names.
SELECT *, row_number() OVER (ORDER BY axis, step) AS position
FROM search_onsets WHERE failure = ?1 ORDER BY axis, step;
