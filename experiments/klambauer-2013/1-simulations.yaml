name: Simulations with the conditions withheld (Table 2)
description: >-
  10,000 genes, 30% of them DE between a major and a minor condition that DEXUS is not told, in eight
  designs and at three library sizes.
replicates: 100
keep_replicates: 0

scenarios:
  - name: mixture
    simulator: mixture
    genes: 10000
    sweep:
      library_size: [1e6, 1e7, 1e8]
      group_sizes: [[6, 6], [9, 3], [10, 2], [11, 1], [12, 12], [18, 6], [20, 4], [22, 2]]

methods: [dexus]

figures:
  - id: table-2
    title: "Table 2: specificity and sensitivity at library size 1e8"
    caption: The paper's values are in brackets.
    kind: table
    query: |
      WITH paper(design, s1, p1, s2, p2, s3, p3) AS (VALUES
        ('6x6', .893, .775, .951, .720, .985, .646), ('9x3', .893, .827, .951, .766, .985, .580),
        ('10x2', .893, .819, .950, .656, .985, .325), ('11x1', .893, .677, .951, .351, .985, .020),
        ('12x12', .945, .735, .982, .665, .996, .610), ('18x6', .945, .816, .982, .743, .996, .570),
        ('20x4', .945, .810, .982, .625, .996, .308), ('22x2', .946, .650, .982, .325, .996, .006)),
      cells AS (
        SELECT design, metric, threshold, mean, iif(metric = 'specificity',
                 CASE threshold WHEN 0.025 THEN s1 WHEN 0.05 THEN s2 ELSE s3 END,
                 CASE threshold WHEN 0.025 THEN p1 WHEN 0.05 THEN p2 ELSE p3 END) AS stated
        FROM paper JOIN metric_summary ON scenario = 'mixture/library_size=1e8/group_sizes=' || design
        WHERE metric IN ('specificity', 'sensitivity'))
      SELECT design AS Design,
             max(iif(threshold = 0.025 AND metric = 'specificity', printf('%.3f (%.3f)', mean, stated), NULL))
               AS "Specificity at 0.025",
             max(iif(threshold = 0.025 AND metric = 'sensitivity', printf('%.3f (%.3f)', mean, stated), NULL))
               AS "Sensitivity at 0.025",
             max(iif(threshold = 0.05 AND metric = 'specificity', printf('%.3f (%.3f)', mean, stated), NULL))
               AS "Specificity at 0.05",
             max(iif(threshold = 0.05 AND metric = 'sensitivity', printf('%.3f (%.3f)', mean, stated), NULL))
               AS "Sensitivity at 0.05",
             max(iif(threshold = 0.1 AND metric = 'specificity', printf('%.3f (%.3f)', mean, stated), NULL))
               AS "Specificity at 0.1",
             max(iif(threshold = 0.1 AND metric = 'sensitivity', printf('%.3f (%.3f)', mean, stated), NULL))
               AS "Sensitivity at 0.1"
      FROM cells GROUP BY design
      ORDER BY CAST(design AS INTEGER) + substr(design, instr(design, 'x') + 1), CAST(design AS INTEGER)

  - id: by-library-size
    title: Sensitivity and specificity at all three library sizes
    caption: Lines are I/NI thresholds.
    kind: points
    x: Samples in the major x the minor condition
    free_axes: true
    columns: 2
    query: |
      SELECT metric || ', library size ' || substr(scenario, 22, 3) AS panel, 'I/NI > ' || threshold AS series,
             p.value AS x, mean AS y
      FROM metric_summary JOIN scenario_parameters p USING (scenario) JOIN plan_scenarios s ON s.name = scenario
      WHERE metric IN ('sensitivity', 'specificity') AND p.name = 'group_sizes'
      ORDER BY substr(scenario, 22, 3), metric, threshold, s.id

claims:
  - id: specificity-at-0.025
    description: Mean specificity over the eight designs at I/NI > 0.025, library size 1e8
    paper: 0.919
    tolerance: 0.025
    query: |
      SELECT avg(mean) FROM metric_summary
      WHERE metric = 'specificity' AND threshold = 0.025 AND scenario LIKE '%library_size=1e8/%'
  - id: specificity-at-0.05
    description: Mean specificity over the eight designs at I/NI > 0.05, library size 1e8
    paper: 0.966
    tolerance: 0.025
    query: |
      SELECT avg(mean) FROM metric_summary
      WHERE metric = 'specificity' AND threshold = 0.05 AND scenario LIKE '%library_size=1e8/%'
  - id: specificity-at-0.1
    description: Mean specificity over the eight designs at I/NI > 0.1, library size 1e8
    paper: 0.991
    tolerance: 0.025
    query: |
      SELECT avg(mean) FROM metric_summary
      WHERE metric = 'specificity' AND threshold = 0.1 AND scenario LIKE '%library_size=1e8/%'
  - id: sensitivity-at-0.025
    description: Mean sensitivity over the eight designs at I/NI > 0.025, library size 1e8
    paper: 0.764
    tolerance: 0.05
    query: |
      SELECT avg(mean) FROM metric_summary
      WHERE metric = 'sensitivity' AND threshold = 0.025 AND scenario LIKE '%library_size=1e8/%'
  - id: sensitivity-at-0.05
    description: Mean sensitivity over the eight designs at I/NI > 0.05, library size 1e8
    paper: 0.606
    tolerance: 0.05
    query: |
      SELECT avg(mean) FROM metric_summary
      WHERE metric = 'sensitivity' AND threshold = 0.05 AND scenario LIKE '%library_size=1e8/%'
  - id: sensitivity-at-0.1
    description: Mean sensitivity over the eight designs at I/NI > 0.1, library size 1e8
    paper: 0.383
    tolerance: 0.05
    query: |
      SELECT avg(mean) FROM metric_summary
      WHERE metric = 'sensitivity' AND threshold = 0.1 AND scenario LIKE '%library_size=1e8/%'
  - id: all-48-cells
    description: The largest difference from any of the 48 cells of Table 2
    paper: 0
    tolerance: 0.08
    query: |
      WITH paper(design, s1, p1, s2, p2, s3, p3) AS (VALUES
        ('6x6', .893, .775, .951, .720, .985, .646), ('9x3', .893, .827, .951, .766, .985, .580),
        ('10x2', .893, .819, .950, .656, .985, .325), ('11x1', .893, .677, .951, .351, .985, .020),
        ('12x12', .945, .735, .982, .665, .996, .610), ('18x6', .945, .816, .982, .743, .996, .570),
        ('20x4', .945, .810, .982, .625, .996, .308), ('22x2', .946, .650, .982, .325, .996, .006)),
      cells AS (
        SELECT design, metric, threshold, mean, iif(metric = 'specificity',
                 CASE threshold WHEN 0.025 THEN s1 WHEN 0.05 THEN s2 ELSE s3 END,
                 CASE threshold WHEN 0.025 THEN p1 WHEN 0.05 THEN p2 ELSE p3 END) AS stated
        FROM paper JOIN metric_summary ON scenario = 'mixture/library_size=1e8/group_sizes=' || design
        WHERE metric IN ('specificity', 'sensitivity'))
      SELECT iif(count(*) = 48, max(abs(mean - stated)), NULL) FROM cells
