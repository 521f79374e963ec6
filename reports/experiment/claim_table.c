#include "reports/experiment/claim_table.h"

#include "judge/claims.h"
#include "reports/experiment/queries.h"
#include "reports/html/html.h"
#include "reports/html/tables.h"
#include "reports/say.h"

static const struct {
    const char *heading; /* of the descriptions */
    const char *source;  /* heads the expected values */
} wording[CLAIM_KINDS] = {
    [CLAIM_PAPER] = {"Statement of the paper", "Paper"},
    [CLAIM_REFERENCE] = {"Agreement with the reference implementation", "Reference"},
    [CLAIM_TARGET] = {"Target of this experiment", "Target"}};

sql_table claim_table_new(arena *memory)
{
    static const char *const columns[] = {"id",        "description", "paper", "measured",
                                          "tolerance", "verdict",     "kind",  "reason"};
    return sql_table_new(memory, columns, COUNT_OF(columns));
}

sql_table claim_table_of_store(arena *memory, database *db)
{
    return database_query(memory, db, claims_table_sql, BIND_NOTHING);
}

sql_table claim_table_not_run(arena *memory, const plan *experiment, bool lacks_file)
{
    const presentation *shown = &experiment->shown;
    const char *missing_data =
        lacks_file ? SAY(memory, "claim lacks a file", WORDS(experiment, experiment->name)) : NULL;
    sql_table claims = claim_table_new(memory);
    for (size_t stated_index = 0; stated_index < shown->claim_count; stated_index++) {
        const claim *stated = &shown->claims[stated_index];
        const char *lack = stated->unavailable ? stated->unavailable : missing_data;
        sql_table_add(memory, &claims,
                      BIND(sql_text(stated->id), sql_text(stated->description),
                           sql_text(stated->expected->text), sql_text(NULL),
                           sql_text(stated->tolerance),
                           sql_text(lack ? CLAIM_UNAVAILABLE : CLAIM_NO_DATA),
                           sql_text(claim_kind_names[stated->kind]), sql_text(lack)));
    }
    return claims;
}

static bool is_of_kind(const sql_table *claims, size_t row, claim_kind kind)
{
    return text_equal(sql_get(claims, row, "kind")->text, claim_kind_names[kind]);
}

claim_standing claim_table_standing(const sql_table *claims, size_t row)
{
    const char *outcome = sql_get(claims, row, "verdict")->text;
    for (claim_kind kind = 0; kind < CLAIM_KINDS; kind++) {
        if (text_equal(outcome, claim_verdicts[kind].holds)) {
            return CLAIM_HOLDS;
        }
        if (text_equal(outcome, claim_verdicts[kind].fails)) {
            return CLAIM_FAILS;
        }
    }
    return CLAIM_IS_OPEN;
}

static size_t count_verdicts(const sql_table *claims, const char *outcome)
{
    size_t found = 0;
    for (size_t row = 0; row < claims->rows; row++) {
        found += text_equal(sql_get(claims, row, "verdict")->text, outcome);
    }
    return found;
}

const char *claim_table_tally(arena *memory, const sql_table *claims)
{
    static const char *const open[] = {CLAIM_UNJUDGED, CLAIM_UNAVAILABLE, CLAIM_NO_DATA};
    const char *sentences[CLAIM_KINDS + COUNT_OF(open)];
    size_t count = 0;
    for (claim_kind kind = 0; kind < CLAIM_KINDS; kind++) {
        const size_t holding = count_verdicts(claims, claim_verdicts[kind].holds);
        const size_t judged = holding + count_verdicts(claims, claim_verdicts[kind].fails);
        if (judged > 0) {
            sentences[count++] = SAY(memory, "claims of a kind", NUMBER(holding, holding),
                                     NUMBER(judged, judged), WORDS(kind, claim_kind_names[kind]));
        }
    }
    for (size_t i = 0; i < COUNT_OF(open); i++) {
        const size_t found = count_verdicts(claims, open[i]);
        if (found > 0) {
            sentences[count] = SAY(memory, "open claims", NUMBER(count, found),
                                   NUMBER(is_after, count), WORDS(verdict, open[i]));
            count++;
        }
    }
    return text_join(memory, sentences, count, " ");
}

static void add_row(text *page, const sql_table *claims, size_t row)
{
    static const char *const values[] = {"paper", "measured", "tolerance"};
    static const char *const looks[] = {
        [CLAIM_HOLDS] = "held", [CLAIM_FAILS] = "exceeded", [CLAIM_IS_OPEN] = "unclear"};
    const sql_value *reason = sql_get(claims, row, "reason");
    text_add(page, "<tr><td>");
    html_text(page, sql_get(claims, row, "description")->text);
    if (reason->type != SQL_NULL) {
        html_element(page, "p class=\"note\"", reason->text);
    }
    text_add(page, "</td>");
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        html_element(page, "td", value_as(page->memory, sql_get(claims, row, values[i]), "4"));
    }
    html_verdict_field(page, looks[claim_table_standing(claims, row)],
                       sql_get(claims, row, "verdict")->text);
    text_add(page, "</tr>\n");
}

void claim_table_add_html(text *page, const sql_table *claims)
{
    for (claim_kind kind = 0; kind < CLAIM_KINDS; kind++) {
        text rows = text_start(page->memory);
        for (size_t row = 0; row < claims->rows; row++) {
            if (is_of_kind(claims, row, kind)) {
                add_row(&rows, claims, row);
            }
        }
        if (rows.length > 0) {
            text_add_format(page,
                            "<table class=\"claims\"><thead><tr><th>%s</th><th>%s</th>"
                            "<th>Measured</th><th>Tolerance</th><th>Verdict</th></tr></thead>"
                            "<tbody>\n%s</tbody></table>\n",
                            wording[kind].heading, wording[kind].source, rows.chars);
        }
    }
}

void claim_table_print(arena *memory, const sql_table *claims, FILE *file)
{
    if (claims->rows > 0) {
        fputs("\nClaims:\n", file);
    }
    for (size_t row = 0; row < claims->rows; row++) {
        fprintf(file, "  %-11s %s\n", sql_get(claims, row, "verdict")->text,
                say_row(memory, "claim in terminal", claims, row));
    }
}
