/* Gene-set tests through the library, against limma's geneSetTest and R's phyper. */
#include "io/sheet_file.h"
#include "support/fixture.h"

#include <debench.h>
#include <string.h>

#define OPTIONS(...) ((const debench_option[]){__VA_ARGS__, {0}})
/* clang-format off */
#define FILES {"genes", FIXTURES "/enrich-genes.tsv"}, {"sets", FIXTURES "/enrich-sets.gmt"}
#define OVER {"test", "over-representation"}
/* clang-format on */

static const double relative_tolerance = 1e-9;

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

static void assert_matches_r(const char *column, const debench_option *given)
{
    sheet recorded;
    assert_ok(sheet_read(test_memory, FIXTURES "/enrich.tsv",
                         (const char *const[]){"gene_set", NULL}, &recorded, test_why));
    const double *sizes = fixture_column("enrich", "genes", NULL);
    const double *pvalues = fixture_column("enrich", column, NULL);
    const double *padj =
        fixture_column("enrich", text_format(test_memory, "%s_padj", column), NULL);
    const debench_table *sets = sets_of(NULL, given);
    assert_int_equal(sets->rows, recorded.rows);
    for (size_t i = 0; i < recorded.rows; i++) {
        const char *set = sheet_name(&recorded, i);
        assert_close(number_of(sets, set, "genes"), sizes[i], 0);
        assert_close(number_of(sets, set, "pvalue") / pvalues[i], 1, relative_tolerance);
        assert_close(number_of(sets, set, "padj") / padj[i], 1, relative_tolerance);
    }
}

TEST(mean_ranks_match_limma)
{
    assert_matches_r("rank_up", OPTIONS(FILES, {"alternative", "up"}));
    assert_matches_r("rank_down", OPTIONS(FILES, {"alternative", "down"}));
    assert_matches_r("rank_either", OPTIONS(FILES));
    assert_matches_r("rank_mixed", OPTIONS(FILES, {"alternative", "mixed"}));
    assert_matches_r("rank_log2fc", OPTIONS(FILES, {"rank-by", "log2fc"}));
    /* A column that is never negative takes the sign of log2fc. */
    assert_matches_r("rank_either", OPTIONS(FILES, {"rank-by", "score"}));
    assert_matches_r("rank_either", OPTIONS(FILES, {"rank-by", "pvalue"}));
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
    const debench_table *sets = sets_of(&six, OPTIONS({"sets", file}, {"min-size", "1"}));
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

    assert_non_null(strstr(enrich(&six, OPTIONS(FILES), DEBENCH_BAD_INPUT)->message, "both"));
    assert_non_null(strstr(enrich(&six, NULL, DEBENCH_BAD_INPUT)->message, "GMT"));
    assert_non_null(
        strstr(enrich(NULL, OPTIONS({"sets", file}), DEBENCH_BAD_INPUT)->message, "results"));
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
        sets_of(&six, OPTIONS({"sets", file}, {"map", map}, {"min-size", "1"}));
    assert_int_equal(sets->rows, 2);
    assert_close(number_of(sets, "many", "genes"), 1, 0);
    assert_close(number_of(sets, "shared", "genes"), 2, 0);
    /* The background has AC1.7, which is in no set, but not e, which has no translation. */
    assert_close(number_of(sets, "many", "expected"), 2.5, 0);
    sets = sets_of(
        &six, OPTIONS({"sets", file}, {"map", map}, {"min-size", "1"}, {"background", "in-sets"}));
    assert_close(number_of(sets, "many", "expected"), 2, 0);
    sets =
        sets_of(&six, OPTIONS({"sets", file}, {"map", map}, {"min-size", "1"}, {"to", "length"}));
    assert_close(number_of(sets, "lengths", "genes"), 4, 0);
}

RUN_TESTS(CASE(mean_ranks_match_limma), CASE(over_representation_matches_phyper),
          CASE(a_table_in_memory_gives_ranks_worked_out_by_hand),
          CASE(a_gene_counts_once_however_the_map_joins_it))
