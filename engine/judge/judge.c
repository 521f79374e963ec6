#include "judge/judge.h"

#include "config/yaml_tree.h"
#include "engine/judge/queries.h"
#include "judge/sample_sizes.h"

status judge_prepare(arena *memory, database *db, presentation *shown, problem *why)
{
    const char *stored = store_fact(memory, db, "yaml");
    const value *tree = NULL;
    database_script(db, standings_sql);
    TRY(database_check(db, why));
    TRY(yaml_tree_parse(memory, "the stored experiment", *stored ? stored : "{}", &tree, why));
    TRY(presentation_read(memory, tree, shown, why));
    database_set_verdict_limit(db, shown->verdict_limit);
    return STATUS_OK;
}

static status refresh(arena *memory, store *results, problem *why)
{
    database *db = results->db;
    presentation shown;
    TRY(store_summarize(results, why));
    TRY(judge_prepare(memory, db, &shown, why));
    database_script(db, "BEGIN IMMEDIATE; DELETE FROM finding");
    database_script(db, outcomes_sql);
    sample_sizes_refresh(memory, db);
    database_script(db, advice_sql);
    database_script(db, "COMMIT");
    return database_check(db, why);
}

status judge_refresh(store *results, problem *why)
{
    arena scratch = {0};
    const status outcome = refresh(&scratch, results, why);
    arena_free(&scratch);
    return outcome;
}

sql_table judge_league(arena *memory, database *db, const char *measure, const char *scope)
{
    return database_query(memory, db, league_sql, BIND(sql_text(measure), sql_text(scope)));
}

sql_table judge_checks(arena *memory, database *db)
{
    return database_query(memory, db, checks_overall_sql, BIND_NOTHING);
}
