-- Takes the tables of format 1 to format 2.
ALTER TABLE tasks ADD COLUMN answer TEXT;
ALTER TABLE tasks ADD COLUMN program_version TEXT;
ALTER TABLE tasks ADD COLUMN peak_bytes REAL;
ALTER TABLE cells ADD COLUMN fit TEXT;
ALTER TABLE cells ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cells ADD COLUMN version_of INTEGER;
ALTER TABLE claim_results RENAME TO claim_values;
ALTER TABLE claim_values ADD COLUMN kind TEXT NOT NULL DEFAULT 'paper';
ALTER TABLE claim_values ADD COLUMN reason TEXT;
ALTER TABLE plan_methods ADD COLUMN follows TEXT;
ALTER TABLE plan_methods ADD COLUMN parameters TEXT NOT NULL DEFAULT '{}';
CREATE TABLE plan_points (scenario INTEGER PRIMARY KEY, curve TEXT NOT NULL, depth REAL NOT NULL,
    size INTEGER NOT NULL, is_balanced INTEGER NOT NULL, pilot_samples INTEGER NOT NULL,
    pilot_df INTEGER NOT NULL, pilot_reads REAL NOT NULL, block_column TEXT, is_paired INTEGER NOT NULL);
