-- Takes the tables of format 2 to format 3.
ALTER TABLE cells RENAME TO records;
ALTER TABLE plan_cells RENAME TO plan_records;
ALTER TABLE plan_records RENAME COLUMN cell TO record;
ALTER TABLE tasks RENAME COLUMN cell TO record;
ALTER TABLE summaries RENAME COLUMN cell TO record;
DROP INDEX IF EXISTS cells_by_fit;
ALTER TABLE plan_scenarios ADD COLUMN changes TEXT;
-- An older account ends with them.
UPDATE plan_scenarios
SET changes = substr(account, 1 + nullif(instr(account, iif(simulator = 'thinning', ' Of the ', ' Of the genes')), 0));
ALTER TABLE plan_points ADD COLUMN counts_subjects INTEGER NOT NULL DEFAULT 0;
ALTER TABLE plan_points ADD COLUMN layout TEXT;
ALTER TABLE plan_points ADD COLUMN groups INTEGER NOT NULL DEFAULT 2;
ALTER TABLE plan_points ADD COLUMN samples_per_subject INTEGER NOT NULL DEFAULT 0;
ALTER TABLE plan_points ADD COLUMN crossed TEXT;
ALTER TABLE plan_points ADD COLUMN effect TEXT;
ALTER TABLE plan_points ADD COLUMN failed_libraries TEXT;
ALTER TABLE plan_points ADD COLUMN is_aside INTEGER NOT NULL DEFAULT 0;
ALTER TABLE plan_points ADD COLUMN conditions TEXT;
ALTER TABLE plan_points ADD COLUMN own_unit TEXT;
ALTER TABLE plan_points ADD COLUMN cells REAL;
ALTER TABLE plan_points ADD COLUMN type_cells REAL;
ALTER TABLE plan_points ADD COLUMN cell_type TEXT;
ALTER TABLE task_genes ADD COLUMN cell_type TEXT;
UPDATE plan_points SET layout = size || ' v ' || iif(is_balanced, size,
    (SELECT samples - size FROM plan_scenarios WHERE id = scenario));
ALTER TABLE task_pvalues ADD COLUMN calls BLOB;
-- These are worked out again from the summaries.
DROP TABLE IF EXISTS curve_values;
DROP TABLE IF EXISTS size_values;
-- Nothing tells which versions of a program gave the older answers.
CREATE TABLE unconfirmed (task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
    kind TEXT NOT NULL, digest TEXT NOT NULL, turn INTEGER NOT NULL, PRIMARY KEY (task, kind)) WITHOUT ROWID;
INSERT INTO unconfirmed SELECT id, 'answer', answer, 0 FROM tasks WHERE answer NOT NULL;
