#include "support/fixture.h"

#include "numeric/order.h"
#include "stats/dispersion/conditional.h"
#include "stats/glm/abundance.h"

static const scaling *scaled_by(workspace *shared, normalization kind)
{
    const scaling *scaled = NULL;
    assert_ok(scaling_of(shared, kind, &scaled, test_why));
    return scaled;
}

TEST(factors_match_edger)
{
    workspace *shared = fixture_workspace("~ 1");
    const double *totals = counts_totals(test_memory, &shared->counts);
    const char *const columns[] = {"tmm", "rle", "upper_quartile"};
    for (normalization kind = NORMALIZATION_TMM; kind <= NORMALIZATION_UPPER_QUARTILE; kind++) {
        const double *expected = fixture_column("factors", columns[kind], NULL);
        for (size_t i = 0; i < shared->counts.samples; i++) {
            /* RLE's median is taken of logs, as in DESeq. */
            assert_close(scaled_by(shared, kind)->library_sizes[i] / totals[i], expected[i],
                         kind == NORMALIZATION_RLE ? 1e-4 : 1e-8);
        }
    }
}

/* As the paper defines it, from the ranks of every gene's logs. */
static double tmm_log_factor(const count_table *pair, const double *totals)
{
    const size_t genes = pair->genes;
    double *m = NEW(test_memory, double, genes);
    double *a = NEW(test_memory, double, genes);
    for (size_t gene = 0; gene < genes; gene++) {
        const double *y = counts_row(pair, gene);
        m[gene] = log2((y[1] / totals[1]) / (y[0] / totals[0]));
        a[gene] = log2(y[1] / totals[1]) + log2(y[0] / totals[0]);
    }
    const double *m_ranks = ranks_of(test_memory, m, genes);
    const double *a_ranks = ranks_of(test_memory, a, genes);
    const double n = (double)genes;
    double sum = 0;
    double weight = 0;
    for (size_t gene = 0; gene < genes; gene++) {
        const double *y = counts_row(pair, gene);
        if (fmin(m_ranks[gene], n + 1 - m_ranks[gene]) >= floor(0.3 * n) + 1 &&
            fmin(a_ranks[gene], n + 1 - a_ranks[gene]) >= floor(0.05 * n) + 1) {
            const double variance = 1 / y[0] - 1 / totals[0] + 1 / y[1] - 1 / totals[1];
            sum += m[gene] / variance;
            weight += 1 / variance;
        }
    }
    return sum / weight;
}

TEST(tmm_trims_tied_genes_by_their_mean_rank)
{
    for (size_t genes = 100; genes < 6000; genes += genes < 1000 ? 37 : 1201) {
        text table = text_start(test_memory);
        text_add(&table, "gene,a,b\n");
        for (size_t i = 0; i < genes; i++) {
            text_add_format(&table, "g%zu,%zu,%zu\n", i, 1 + i % 4, 1 + i * i % 7);
        }
        workspace *shared = workspace_from_text(table.chars, NULL, "~ 1");
        const double *totals = counts_totals(test_memory, &shared->counts);
        const double *sizes = scaled_by(shared, NORMALIZATION_TMM)->library_sizes;
        assert_close(sizes[1] / sizes[0],
                     totals[1] / totals[0] * exp2(tmm_log_factor(&shared->counts, totals)), 1e-12);
    }
}

TEST(log_ratios_match_libm_at_every_level)
{
    const double counts[] = {0, 1, 2, 7, 0.25, 1e3, 123456, 1e15, 19, 20, 3};
    const double added[] = {0.5, 0.5, 2, 1e-3, 0.5, 9, 0.5, 0.5, 0.5, 0.5, 1};
    const double bases[] = {20, 1e-6, 4, 3e9, 0.7, 1e3, 41.5, 2e-6, 19.4, 20.6, 1};
    for (simd_level level = 0; level <= simd_widest(); level++) {
        for (size_t count = 1; count <= COUNT_OF(counts); count++) {
            double *logs = NEW(test_memory, double, count);
            KERNEL_FOR(log_ratios, level)(counts, added, bases, count, logs);
            for (size_t i = 0; i < count; i++) {
                const double expected = log2((counts[i] + added[i]) / bases[i]);
                assert_close(logs[i], expected, 1e-15 * fmax(fabs(expected), 1));
            }
        }
    }
}

TEST(rle_works_when_every_gene_has_a_zero)
{
    workspace *shared =
        workspace_from_text("gene,a,b,c\n1,0,20,40\n2,10,0,40\n3,10,20,0\n", NULL, "~ 1");
    const double *factors = scaled_by(shared, NORMALIZATION_RLE)->size_factors;
    assert_true(factors[0] > 0 && factors[0] < factors[1] && factors[1] < factors[2] &&
                factors[2] < 2);
}

TEST(a_zero_upper_quartile_is_refused)
{
    workspace *shared =
        workspace_from_text("gene,a,b\n1,9,2\n2,0,2\n3,0,1\n4,0,5\n5,0,5\n", NULL, "~ 1");
    const scaling *scaled = NULL;
    assert_refused(scaling_of(shared, NORMALIZATION_UPPER_QUARTILE, &scaled, test_why),
                   "sample 'a'");
}

TEST(conditional_dispersions_match_edger)
{
    workspace *shared = fixture_workspace("~ 1");
    const one_way_data data = {.counts = &shared->counts,
                               .scaled = scaled_by(shared, NORMALIZATION_TMM),
                               .layout = grouping_new(test_memory, 12, 1, NULL)};
    const double common = conditional_common_dispersion(&data);
    assert_close(common, fixture_column("genes", "common", NULL)[0], 1e-5);
    const double *tagwise = conditional_gene_dispersions(test_memory, &data, common, 8);
    const double *abundance = average_log_cpm(test_memory, data.counts, data.scaled, common);
    const double *expected_tagwise = fixture_column("genes", "tagwise", NULL);
    const double *expected_abundance = fixture_column("genes", "abundance", NULL);
    for (size_t gene = 0; gene < data.counts->genes; gene++) {
        assert_close(abundance[gene], expected_abundance[gene], 1e-5);
        /* Genes of equal abundance share a window here, and take their turns in edgeR. */
        assert_close(tagwise[gene] / expected_tagwise[gene], 1, abundance[gene] < 4 ? 0.03 : 1e-3);
    }
}

TEST(adjusted_counts_match_edger)
{
    workspace *shared = fixture_workspace("~ 1");
    const count_table *adjusted = NULL;
    assert_ok(adjusted_counts_of(shared, NORMALIZATION_TMM, &adjusted, test_why));
    double differing = 0;
    for (size_t i = 0; i < adjusted->samples; i++) {
        const double *expected = fixture_column("adjusted", adjusted->sample_names[i], NULL);
        for (size_t gene = 0; gene < adjusted->genes; gene++) {
            assert_close(counts_row(adjusted, gene)[i], expected[gene], 1);
            differing += counts_row(adjusted, gene)[i] != expected[gene];
        }
    }
    assert_close(differing, 0, 3);
}

static filtered_counts filtered_by(const workspace *shared, const char *rule)
{
    gene_filter filter;
    filtered_counts kept;
    assert_ok(filter_parse(test_memory, test_scalar(rule), &filter, test_why));
    assert_ok(
        filter_apply(test_memory, filter, &shared->counts, NULL, shared->model, &kept, test_why));
    return kept;
}

TEST(the_expressed_filter_matches_edger)
{
    const filtered_counts kept = filtered_by(fixture_workspace("~ batch + group"), "expressed");
    const double *expected = fixture_column("genes", "expressed", NULL);
    size_t next = 0;
    for (size_t gene = 0; gene < kept.all_genes; gene++) {
        if (expected[gene] == 1) {
            assert_int_equal(kept.positions[next++], gene);
        }
    }
    assert_int_equal(kept.counts.genes, next);
}

TEST(mean_log_cpm_is_a_geometric_mean_with_one_added)
{
    /* Both libraries hold a million reads, so gene 1 has a geometric mean of sqrt(1 x 100). */
    const workspace *shared =
        workspace_from_text("gene,a,b\n1,0,99\n2,1000000,999901\n", NULL, "~ 1");
    assert_int_equal(filtered_by(shared, "mean-log-cpm:9.99").counts.genes, 2);
    assert_int_equal(filtered_by(shared, "mean-log-cpm:10.01").counts.genes, 1);
    assert_int_equal(filtered_by(shared, "total:99").counts.genes, 2);
    assert_int_equal(filtered_by(shared, "total:100").counts.genes, 1);
    gene_filter filter;
    assert_refused(filter_parse(test_memory, test_scalar("mean-log-cpm"), &filter, test_why),
                   "mean-log-cpm:0.1");
}

RUN_TESTS(CASE(log_ratios_match_libm_at_every_level), CASE(tmm_trims_tied_genes_by_their_mean_rank),
          CASE(factors_match_edger), CASE(rle_works_when_every_gene_has_a_zero),
          CASE(a_zero_upper_quartile_is_refused), CASE(conditional_dispersions_match_edger),
          CASE(adjusted_counts_match_edger), CASE(the_expressed_filter_matches_edger),
          CASE(mean_log_cpm_is_a_geometric_mean_with_one_added))
