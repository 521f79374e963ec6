#include "reports/experiment/finding.h"

#include "judge/judge.h"
#include "reports/experiment/claim_table.h"
#include "reports/experiment/labels.h"
#include "reports/experiment/planning.h"
#include "reports/experiment/queries.h"
#include "reports/say.h"
#include "reports/search/search_words.h"

static void add_line(text *words, const char *line)
{
    text_add_format(words, "%s%s", words->length > 0 && *line ? "\n" : "", line);
}

static const char *mean_at(arena *memory, const sql_table *league, size_t place, const char *form)
{
    return value_as(memory, sql_get(league, place, "mean"), form);
}

/* Such as "ran from 2% (voom) to 9% (pt)". "" if no method has the measure. */
static const char *range_of(arena *memory, database *db, const char *measure, const char *scope,
                            const char *form)
{
    const sql_table league = judge_league(memory, db, measure, scope);
    if (league.rows == 0) {
        return "";
    }
    const char *high = mean_at(memory, &league, 0, form);
    const char *low = mean_at(memory, &league, league.rows - 1, form);
    return SAY_ROWS(memory, "range", &league, WORDS(high, high), WORDS(low, low),
                    NUMBER(is_level, text_equal(low, high)),
                    {"lowest", *sql_get(&league, league.rows - 1, "method")});
}

static const char *most_power(arena *memory, database *db)
{
    const sql_table league = judge_league(memory, db, "power", "judged");
    size_t count = 0;
    while (count < league.rows &&
           text_equal(mean_at(memory, &league, count, "%"), mean_at(memory, &league, 0, "%"))) {
        count++;
    }
    const sql_table leaders = sql_rows(&league, 0, count);
    const bool has_next = count < league.rows;
    return SAY_ROWS(memory, "most power", &leaders,
                    WORDS(next, has_next ? sql_get(&league, count, "method")->text : ""),
                    WORDS(next_mean, has_next ? mean_at(memory, &league, count, "%") : ""));
}

static const char *on_methods(arena *memory, database *db)
{
    static const char *const standings[] = {"held", "partly held", "unclear", "seldom exceeded",
                                            "exceeded"};
    text words = text_start(memory);
    for (size_t i = 0; i < COUNT_OF(standings); i++) {
        const sql_table methods =
            database_query(memory, db, methods_of_standing_sql, BIND(sql_text(standings[i])));
        add_line(&words,
                 SAY_ROWS(memory, standings[i], &methods, NUMBER(is_first, words.length == 0)));
    }
    add_line(&words, most_power(memory, db));
    add_line(&words, SAY(memory, "held out",
                         WORDS(calls, range_of(memory, db, "confirmed_calls", "any", ".0")),
                         WORDS(share, range_of(memory, db, "confirmed", "any", "%"))));
    const sql_table nominal = database_query(memory, db, "SELECT * FROM nominal_fdr", BIND_NOTHING);
    add_line(&words, SAY_ROWS(memory, "single datasets", &nominal,
                              WORDS(wrong, range_of(memory, db, "fdr", "single", "%")),
                              WORDS(power, range_of(memory, db, "power", "single", "%"))));
    return words.length > 0
               ? words.chars
               : SAY(memory, "last resort", WORDS(auc, range_of(memory, db, "auc", "any", ".3")),
                     WORDS(calls, range_of(memory, db, "calls", "any", ".0")));
}

static const char *on_claims(arena *memory, database *db)
{
    enum {
        MOST_NAMED = 2
    };
    const sql_table claims = claim_table_of_store(memory, db);
    size_t holding = 0;
    size_t failing = 0;
    text words = text_start(memory);
    text_add(&words, claim_table_tally(memory, &claims));
    for (size_t row = 0; row < claims.rows; row++) {
        const claim_standing judged = claim_table_standing(&claims, row);
        holding += judged == CLAIM_HOLDS;
        if (judged == CLAIM_FAILS && ++failing <= MOST_NAMED) {
            add_line(&words, say_row(memory, "claim that fails", &claims, row));
        }
    }
    add_line(&words, holding == claims.rows ? say(memory, "claim that holds", &claims, NULL) : "");
    return words.chars;
}

static void add_finding(database *db, const char *topic, const char *words)
{
    if (*words) {
        database_run(db, "INSERT INTO finding VALUES (?, ?)",
                     BIND(sql_text(topic), sql_text(words)));
    }
}

static void add_findings(database *db, const char *topic, word_list sentences)
{
    for (size_t i = 0; i < sentences.count; i++) {
        add_finding(db, topic, sentences.words[i]);
    }
}

static status record_all(arena *memory, database *db, problem *why)
{
    static const char *const alerts[] = {"unfinished", "unconfirmed", "failed"};
    presentation shown;
    TRY(judge_prepare(memory, db, &shown, why));
    database_script(db, "BEGIN IMMEDIATE; DELETE FROM finding");
    labels_prepare(memory, db);
    database_script(db, tables_drawn_scenarios_sql);
    const sql_table tasks = database_query(memory, db, task_counts_sql, BIND_NOTHING);
    for (size_t i = 0; i < COUNT_OF(alerts); i++) {
        add_finding(db, "tasks", say(memory, alerts[i], &tasks, NULL));
    }
    const sql_table checks = judge_checks(memory, db);
    add_finding(db, "checks", say(memory, "checks overall", &checks, NULL));
    add_findings(db, "search", search_answers(memory, db));
    add_findings(db, "search doubts", search_doubts(memory, db));
    add_findings(db, "plan", planning_answers(memory, db));
    add_finding(db, "claims", on_claims(memory, db));
    add_finding(db, "methods", on_methods(memory, db));
    database_script(db, "COMMIT");
    return database_check(db, why);
}

status finding_record(database *db, problem *why)
{
    arena scratch = {0};
    const status outcome = record_all(&scratch, db, why);
    arena_free(&scratch);
    return outcome;
}

sql_table finding_rows(arena *memory, database *db, const char *topic)
{
    return database_query(memory, db, "SELECT text FROM finding WHERE topic = ? ORDER BY rowid",
                          BIND(sql_text(topic)));
}

const char *finding_on(arena *memory, database *db, const char *topic)
{
    const sql_table rows = finding_rows(memory, db, topic);
    return rows.rows ? sql_get(&rows, 0, "text")->text : "";
}
