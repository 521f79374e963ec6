#include "store/merge_versions.h"

#include "store/merge.h"
#include "store/versions.h"

/* Of one method on one scenario. */
typedef struct seen_version {
    const char *pair;
    const char *answered_in; /* a folder whose witness is `answer`, or NULL */
    stored_answer answer;
    const char *failed_in; /* one whose witness failed, or NULL */
    size_t stores;         /* that hold answers */
    size_t confirmed;      /* of them, with a confirmed witness */
} seen_version;

static int64_t record_in(const sql_table *records, size_t line)
{
    return sql_get(records, line, "record")->integer;
}

static status add_witness(arena *memory, seen_version *seen, version_witness witness,
                          const char *folder, problem *why)
{
    seen->stores += witness.state != WITNESS_UNNEEDED;
    seen->confirmed += witness.is_confirmed;
    if (witness.state == WITNESS_FAILED) {
        seen->failed_in = folder;
    } else if (witness.state == WITNESS_ANSWERED && !seen->answered_in) {
        const stored_answer own = witness.answer;
        seen->answered_in = folder;
        seen->answer = own.digest
                           ? (stored_answer){text_copy(memory, own.digest), own.size,
                                             COPY(memory, char, own.deflated, own.deflated_size),
                                             own.deflated_size}
                           : own;
    } else if (witness.state == WITNESS_ANSWERED && !answers_agree(seen->answer, witness.answer)) {
        return BAD_INPUT(why, NOWHERE,
                         "%s and %s hold different versions of %s, as its answers to one dataset "
                         "differ; seed it with {seed} if it draws at random, and run them again, "
                         "which computes only what is outdated",
                         seen->answered_in, folder, seen->pair);
    }
    if (seen->answered_in && seen->failed_in) {
        return BAD_INPUT(why, NOWHERE,
                         "%s and %s may hold different versions of %s, as only the first has an "
                         "answer to replicate 1; run the second again",
                         seen->answered_in, seen->failed_in, seen->pair);
    }
    return STATUS_OK;
}

static status add_store(version_survey *survey, const store *added, bool is_target, problem *why)
{
    arena scratch = {0};
    const sql_table records = merge_records(&scratch, added);
    for (size_t i = survey->line_count; i < records.rows; i++) {
        const seen_version line = {
            .pair = text_copy(survey->memory, sql_get(&records, i, "pair")->text)};
        APPEND(survey->memory, seen_version, survey->lines, survey->line_count, line);
    }
    status outcome = STATUS_OK;
    for (size_t i = 0; outcome == STATUS_OK && i < records.rows; i++) {
        const version_witness witness = versions_witness(&scratch, added, record_in(&records, i));
        if (is_target && witness.has_waiting) {
            outcome = BAD_INPUT(why, IN_FILE(added->folder),
                                "a run was stopped here before it had confirmed %s; resume it, or "
                                "merge into another folder",
                                survey->lines[i].pair);
        } else {
            outcome = add_witness(survey->memory, &survey->lines[i], witness, added->folder, why);
        }
    }
    arena_free(&scratch);
    return outcome == STATUS_OK ? database_check(added->db, why) : outcome;
}

status version_survey_add(version_survey *survey, const store *part, problem *why)
{
    return add_store(survey, part, false, why);
}

status version_survey_add_target(version_survey *survey, const store *merged, problem *why)
{
    return add_store(survey, merged, true, why);
}

void version_survey_clear_target(const version_survey *survey, store *merged)
{
    arena scratch = {0};
    const sql_table records = merge_records(&scratch, merged);
    for (size_t i = 0; i < records.rows && i < survey->line_count; i++) {
        const version_witness own = versions_witness(&scratch, merged, record_in(&records, i));
        const bool fits = own.state == WITNESS_UNNEEDED ||
                          (own.is_confirmed && answers_agree(survey->lines[i].answer, own.answer));
        if (!fits || own.has_waiting) {
            versions_choose(merged, record_in(&records, i), 0, NULL);
        }
    }
    arena_free(&scratch);
}

void version_survey_tell(const version_survey *survey)
{
    for (size_t i = 0; i < survey->line_count; i++) {
        const seen_version *seen = &survey->lines[i];
        if (seen->stores > 1 && seen->confirmed < seen->stores) {
            notice("nothing shows that the parts had one version of %s: an older debench ran it, "
                   "it fails on replicate 1, or it never repeats itself exactly; a run into the "
                   "merged folder checks its results",
                   seen->pair);
            return;
        }
    }
}
