/* Gene-set tests through the library, against limma's and R's phyper. */
#include "io/sheet_file.h"
#include "support/fixture.h"

#include <debench.h>
#include <string.h>

#define OPTIONS(...) ((const debench_option[]){__VA_ARGS__, {0}})
/* clang-format off */
#define SETS {"sets", FIXTURES "/enrich-sets.gmt"}
#define FILES {"genes", FIXTURES "/enrich-genes.tsv"}, SETS
#define COUNTS {"counts", FIXTURES "/counts.tsv"}, {"samples", FIXTURES "/samples.tsv"}, {"filter", "none"}, SETS
#define RANK {"test", "mean-rank"}
#define OVER {"test", "over-representation"}
/* clang-format on */

static void free_result(void *held)
{
    debench_free(*(const debench_result **)held);
}

static const debench_result *enrich(const debench_table *genes, const debench_option *given,
                                    debench_status expected)
{
    const debench_result **result = GUARDED(test_memory, const debench_result *, free_result);
    if (debench_enrich(NULL, genes, given, result) != expected) {
        test_fail(__FILE__, __LINE__, "another status: '%s'", (*result)->message);
    }
    return *result;
}

static const debench_table *sets_of(const debench_table *genes, const debench_option *given)
{
    return debench_find_table(enrich(genes, given, DEBENCH_OK), "sets");
}

static double number_of(const debench_table *sets, const char *set, const char *column)
{
    const size_t row = text_find(set, debench_find_column(sets, "gene_set")->texts, sets->rows);
    assert_true(row < sets->rows);
    return debench_find_column(sets, column)->numbers[row];
}

static void assert_matches(const char *fixture, double relative_tolerance, const char *column,
                           const debench_option *given)
{
    sheet recorded;
    assert_ok(sheet_read(test_memory, text_format(test_memory, FIXTURES "/%s.tsv", fixture),
                         (const char *const[]){"gene_set", NULL}, &recorded, test_why));
    const double *sizes = fixture_column(fixture, "genes", NULL);
    const double *pvalues = fixture_column(fixture, column, NULL);
    const double *padj = fixture_column(fixture, text_format(test_memory, "%s_padj", column), NULL);
    const debench_table *sets = sets_of(NULL, given);
    assert_int_equal(sets->rows, recorded.rows);
    for (size_t i = 0; i < recorded.rows; i++) {
        const char *set = sheet_name(&recorded, i);
        assert_close(number_of(sets, set, "genes"), sizes[i], 0);
        assert_close(number_of(sets, set, "pvalue") / pvalues[i], 1, relative_tolerance);
        assert_close(number_of(sets, set, "padj") / padj[i], 1, relative_tolerance);
    }
}

static void assert_matches_r(const char *column, const debench_option *given)
{
    assert_matches("enrich", 1e-9, column, given);
}

TEST(fry_and_camera_match_limma)
{
    static const char *const models[][2] = {
        {"groups", "~ group"}, {"batches", "~ batch + group"}, {"age", "~ arm + numeric(age)"}};
    static const char *const tests[] = {"fry", "camera"};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        for (size_t j = 0; j < COUNT_OF(tests); j++) {
            assert_matches("enrich-counts", 1e-3,
                           text_format(test_memory, "%s_%s", tests[j], models[i][0]),
                           OPTIONS(COUNTS, {"design", models[i][1]}, {"test", tests[j]}));
        }
    }
    assert_matches("enrich-counts", 1e-3, "camera_fixed",
                   OPTIONS(COUNTS, {"design", "~ arm + numeric(age)"}, {"test", "camera"},
                           {"correlation", "0.01"}));
}

/* With voom as the method, the two estimates of the change are one. */
TEST(both_takes_the_larger_of_its_two_pvalues)
{
    const debench_table *both =
        sets_of(NULL, OPTIONS(COUNTS, {"method", "voom"}, {"alternative", "up"}));
    const debench_table *fry =
        sets_of(NULL, OPTIONS(COUNTS, {"test", "fry"}, {"alternative", "up"}));
    const debench_table *ranks =
        sets_of(NULL, OPTIONS(COUNTS, {"method", "voom"}, RANK, {"alternative", "up"}));
    size_t decided_by_fry = 0;
    for (size_t row = 0; row < both->rows; row++) {
        const char *set = debench_find_column(both, "gene_set")->texts[row];
        const double change = number_of(fry, set, "pvalue");
        const double rank = number_of(ranks, set, "pvalue");
        assert_close(number_of(both, set, "pvalue_change"), change, 1e-9);
        assert_close(number_of(both, set, "pvalue_rank"), rank, 0);
        assert_close(number_of(both, set, "pvalue"), fmax(change, rank), 1e-9);
        decided_by_fry += change > rank;
    }
    assert_true(decided_by_fry > 0 && decided_by_fry < both->rows);
}

TEST(mean_ranks_match_limma)
{
    assert_matches_r("rank_up", OPTIONS(FILES, RANK, {"alternative", "up"}));
    assert_matches_r("rank_down", OPTIONS(FILES, RANK, {"alternative", "down"}));
    assert_matches_r("rank_either", OPTIONS(FILES, RANK));
    assert_matches_r("rank_mixed", OPTIONS(FILES, RANK, {"alternative", "mixed"}));
    assert_matches_r("rank_log2fc", OPTIONS(FILES, RANK, {"rank-by", "log2fc"}));
    /* A column that is never negative takes the sign of log2fc. */
    assert_matches_r("rank_either", OPTIONS(FILES, RANK, {"rank-by", "score"}));
    assert_matches_r("rank_either", OPTIONS(FILES, RANK, {"rank-by", "pvalue"}));
}

TEST(over_representation_matches_phyper)
{
    assert_matches_r("over_up", OPTIONS(FILES, OVER, {"alternative", "up"}));
    assert_matches_r("over_down", OPTIONS(FILES, OVER, {"alternative", "down"}));
    assert_matches_r("over_either", OPTIONS(FILES, OVER, {"alternative", "either"}));
    assert_matches_r("over_mixed", OPTIONS(FILES, OVER));
    assert_matches_r("over_fdr", OPTIONS(FILES, OVER, {"fdr", "0.2"}));
    assert_matches_r("over_score", OPTIONS(FILES, OVER, {"score-above", "1"}));
}

static const char *const six_names[] = {
    "ENSG00000000001.12", "ENSG00000000002", "ENSG00000000003.1", "AC1.7", "e", "f"};
static const debench_column six_columns[] = {
    {"gene", .texts = six_names},
    {"score", .numbers = (const double[]){5, 4, -1, -2, -3, NOT_AVAILABLE}},
    {"log2fc", .numbers = (const double[]){HUGE_VAL, -1, 1, -1, 1, 1}},
    {"padj", .numbers = (const double[]){0.01, 0.05, 0.5, 0.5, NOT_AVAILABLE, NOT_AVAILABLE}}};
static const debench_table six = {.rows = 6, .column_count = 4, .columns = six_columns};

TEST(a_table_in_memory_gives_ranks_worked_out_by_hand)
{
    const char *file = test_file("first\t\tENSG00000000001\tENSG00000000003.9\tf\tAC1.8\n"
                                 "second\t\tENSG00000000002.3\tAC1.7\n");
    /* From the lowest, the signed scores are those of genes 2, 4, 5, 3 and 1. */
    const debench_table *sets = sets_of(&six, OPTIONS({"sets", file}, {"min-size", "1"}, RANK));
    assert_close(number_of(sets, "first", "genes"), 2, 0);
    assert_close(number_of(sets, "first", "observed"), 4.5, 0);
    assert_close(number_of(sets, "first", "expected"), 3, 0);
    assert_close(number_of(sets, "second", "observed"), 4.5, 0);
    assert_string_equal(debench_find_column(sets, "direction")->texts[0], "up");
    assert_string_equal(debench_find_column(sets, "direction")->texts[1], "down");

    /* A gene with no padj could not have been called, which leaves four. */
    sets = sets_of(&six, OPTIONS({"sets", file}, {"min-size", "1"}, OVER));
    assert_close(number_of(sets, "first", "observed"), 1, 0);
    assert_close(number_of(sets, "first", "expected"), 1, 0);
    assert_close(number_of(sets, "first", "pvalue"), 5. / 6, 1e-14);

    assert_non_null(
        strstr(enrich(&six, OPTIONS(FILES, RANK), DEBENCH_BAD_INPUT)->message, "one table"));
    assert_non_null(strstr(enrich(&six, NULL, DEBENCH_BAD_INPUT)->message, "GMT"));
    assert_non_null(
        strstr(enrich(NULL, OPTIONS({"sets", file}, RANK), DEBENCH_BAD_INPUT)->message, "results"));
}

TEST(a_gene_counts_once_however_the_map_joins_it)
{
    const char *file = test_file("many\t\t1\t2\t3\nshared\t\t4\nlengths\t\t70\t71\t72\t73\t74\n");
    const char *map = test_file("length,name,entrez\n"
                                "70,ENSG00000000001.3,1.0\n"
                                "71,ENSG00000000001.3,2///3\n"
                                "72,ENSG00000000002,4\n"
                                "73,ENSG00000000003,4\n"
                                "74,AC1.7,99\n"
                                "75,e,NA\n");
    const debench_table *sets =
        sets_of(&six, OPTIONS({"sets", file}, {"map", map}, {"min-size", "1"}, RANK));
    assert_int_equal(sets->rows, 2);
    assert_close(number_of(sets, "many", "genes"), 1, 0);
    assert_close(number_of(sets, "shared", "genes"), 2, 0);
    /* The background has AC1.7, which is in no set, but not e, which has no translation. */
    assert_close(number_of(sets, "many", "expected"), 2.5, 0);
    sets = sets_of(&six, OPTIONS({"sets", file}, {"map", map}, {"min-size", "1"}, RANK,
                                 {"background", "in-sets"}));
    assert_close(number_of(sets, "many", "expected"), 2, 0);
    sets = sets_of(
        &six, OPTIONS({"sets", file}, {"map", map}, {"min-size", "1"}, RANK, {"to", "length"}));
    assert_close(number_of(sets, "lengths", "genes"), 4, 0);
}

RUN_TESTS(CASE(fry_and_camera_match_limma), CASE(both_takes_the_larger_of_its_two_pvalues),
          CASE(mean_ranks_match_limma), CASE(over_representation_matches_phyper),
          CASE(a_table_in_memory_gives_ranks_worked_out_by_hand),
          CASE(a_gene_counts_once_however_the_map_joins_it))
