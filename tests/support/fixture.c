#include "support/fixture.h"

#include "analysis/apply.h"
#include "analysis/suitability.h"
#include "io/sheet_file.h"
#include "io/study_reader.h"

workspace *workspace_of(const study *source, design_request request)
{
    design *model = NEW(test_memory, design, 1);
    assert_ok(design_build(test_memory, &source->samples, request, model, test_why));
    workspace *shared = NEW(test_memory, workspace, 1);
    *shared = (workspace){.memory = test_memory,
                          .counts = source->counts,
                          .samples = &source->samples,
                          .model = model};
    return shared;
}

static const study *read_study(const char *counts, const char *samples)
{
    study *loaded = NEW(test_memory, study, 1);
    assert_ok(study_read(test_memory,
                         (study_files){.counts = &counts, .count_files = 1, .samples = samples},
                         loaded, test_why));
    return loaded;
}

const study *fixture_study(void)
{
    return read_study(FIXTURES "/counts.tsv", FIXTURES "/samples.tsv");
}

workspace *fixture_workspace(const char *formula)
{
    return workspace_of(fixture_study(), (design_request){.formula = test_scalar(formula)});
}

workspace *fixture_contrast(const char *formula, const char *contrast)
{
    return workspace_of(fixture_study(), (design_request){.formula = test_scalar(formula),
                                                          .contrast = test_scalar(contrast)});
}

workspace *workspace_from_text(const char *counts, const char *samples, const char *formula)
{
    return workspace_of(read_study(test_file(counts), samples ? test_file(samples) : NULL),
                        (design_request){.formula = test_scalar(formula)});
}

double *fixture_column(const char *name, const char *column, size_t *count)
{
    sheet table;
    size_t position = 0;
    assert_ok(sheet_read(test_memory, text_format(test_memory, FIXTURES "/%s.tsv", name),
                         (const char *const[]){NULL}, &table, test_why));
    assert_ok(sheet_find_column(test_memory, &table, column, NOWHERE, &position, test_why));
    double *values = missing_values(test_memory, table.rows);
    for (size_t i = 0; i < table.rows; i++) {
        const char *field = sheet_field(&table, i, position);
        assert_true(text_equal(field, "NA") || text_to_number(field, &values[i]));
    }
    if (count) {
        *count = table.rows;
    }
    return values;
}

status try_method(const method *chosen, const char *settings, workspace *shared,
                  gene_results *results)
{
    options given;
    TRY(options_resolve(test_memory, chosen->options, test_yaml(settings), NULL, chosen->name,
                        &given, test_why));
    TRY(method_check(test_memory, chosen, &given, shared, test_why));
    text notes = text_start(test_memory);
    const method_call call = {.memory = test_memory,
                              .shared = shared,
                              .options = &given,
                              .notes = &notes,
                              .wants_sample_columns = true};
    const filtered_counts all = {.counts = shared->counts, .all_genes = shared->counts.genes};
    return method_apply(chosen, &call, &all, results, test_why);
}

gene_results run_method(const method *chosen, const char *settings, workspace *shared)
{
    gene_results results;
    assert_ok(try_method(chosen, settings, shared, &results));
    return results;
}

const double *extra_column(const gene_results *results, const char *name)
{
    const double *values = results_column(results, name);
    if (!values) {
        test_fail(__FILE__, __LINE__, "there is no column '%s'", name);
    }
    return values;
}

double share_agreeing(const double *pvalues, const double *expected, size_t genes, double tolerance)
{
    double compared = 0;
    double agreeing = 0;
    for (size_t gene = 0; gene < genes; gene++) {
        if (expected[gene] > 0) {
            compared++;
            agreeing += fabs(log10(pvalues[gene] / expected[gene])) <=
                        tolerance * fmax(1, -log10(expected[gene]));
        }
    }
    return agreeing / compared;
}
