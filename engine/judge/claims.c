#include "judge/claims.h"

#include "judge/judge.h"

const verdict_words claim_verdicts[CLAIM_KINDS] = {[CLAIM_PAPER] = {"reproduced", "differs"},
                                                   [CLAIM_REFERENCE] = {"agrees", "disagrees"},
                                                   [CLAIM_TARGET] = {"met", "missed"}};

typedef struct {
    sql_value measured;
    const char *verdict;
    const char *reason; /* may be NULL */
} judgement;

static bool holds(const claim *stated, const sql_value *measured)
{
    /* A bound that is met but for rounding is met. */
    const double slack = 1e-12 * fabs(measured->real);
    return isnan(stated->low)
               ? text_equal(measured->text, stated->expected->text)
               : measured->real + slack >= stated->low && measured->real - slack <= stated->high;
}

static status measure(arena *memory, database *db, const claim *stated, sql_value *measured,
                      problem *why)
{
    const origin at = IN_FILE(text_format(memory, "claim '%s'", stated->id));
    sql_table found;
    TRY_AT(why, at, database_ask(memory, db, stated->query->text, &found, why));
    if (found.rows > 1) {
        return BAD_INPUT(why, at, "its query gives %zu rows, but must give one value", found.rows);
    }
    *measured = found.rows ? *found.fields : sql_text(NULL);
    return STATUS_OK;
}

static status judge(arena *memory, database *db, const claim *stated, size_t replicates,
                    judgement *judged, problem *why)
{
    *judged = (judgement){sql_text(NULL), CLAIM_UNAVAILABLE, stated->unavailable};
    if (stated->unavailable) {
        return STATUS_OK;
    }
    TRY(measure(memory, db, stated, &judged->measured, why));
    if (replicates < stated->replicates) {
        judged->verdict = CLAIM_UNJUDGED;
        judged->reason =
            text_format(memory, "A verdict needs %zu replicates, and this run has %zu.",
                        stated->replicates, replicates);
    } else if (judged->measured.type == SQL_NULL) {
        judged->verdict = CLAIM_NO_DATA;
    } else if (holds(stated, &judged->measured)) {
        judged->verdict = claim_verdicts[stated->kind].holds;
    } else {
        judged->verdict = claim_verdicts[stated->kind].fails;
        judged->reason = stated->reason;
    }
    return STATUS_OK;
}

/* The fewest of any scenario that draws datasets. A table is one dataset however long the run. */
static size_t replicates_of_run(database *db)
{
    return (size_t)database_run(
        db, "SELECT coalesce(min(replicates), 1) FROM plan_scenarios WHERE NOT is_fixed",
        BIND_NOTHING);
}

static status judge_all(arena *memory, database *db, problem *why)
{
    presentation shown;
    TRY(judge_prepare(memory, db, &shown, why));
    const size_t replicates = replicates_of_run(db);
    judgement *judged = NEW(memory, judgement, shown.claim_count);
    for (size_t i = 0; i < shown.claim_count; i++) {
        TRY(judge(memory, db, &shown.claims[i], replicates, &judged[i], why));
    }
    database_script(db, "BEGIN IMMEDIATE; DELETE FROM claim_values");
    for (size_t i = 0; i < shown.claim_count; i++) {
        const claim *stated = &shown.claims[i];
        database_run(db, "INSERT INTO claim_values VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                     BIND(sql_text(stated->id), sql_text(stated->description),
                          sql_text(stated->expected->text), judged[i].measured,
                          sql_text(judged[i].verdict), sql_text(stated->tolerance),
                          sql_text(claim_kind_names[stated->kind]), sql_text(judged[i].reason)));
    }
    database_script(db, "COMMIT");
    return database_check(db, why);
}

status claims_judge(database *db, problem *why)
{
    arena scratch = {0};
    const status outcome = judge_all(&scratch, db, why);
    arena_free(&scratch);
    return outcome;
}
