#include "cli/tables.h"

#include "data/results.h"
#include "data/tsv.h"
#include "numeric/special.h"
#include "stats/pt_genes.h"

/* `fit` is NULL for a gene that was filtered out. */
static void write_fit(const char *gene, const pt_fit *fit, FILE *file)
{
    const char *outcome = !fit             ? GENE_FILTERED
                          : fit->mean == 0 ? GENE_ALL_ZERO
                          : fit->converged ? NULL
                                           : GENE_NO_FIT;
    tsv_write_text(file, gene);
    tsv_write_next_number(file, fit ? fit->mean : NOT_AVAILABLE);
    if (outcome) {
        fprintf(file, "\tNA\tNA\tNA\tNA\tNA\t%s\n", outcome);
        return;
    }
    const double columns[] = {fit->dispersion, fit->shape, fit->log_likelihood,
                              pt_gof_statistic(fit), chi_square_upper(pt_gof_statistic(fit), 1)};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        tsv_write_next_number(file, columns[i]);
    }
    fputs(isnan(fit->shape) ? "\tpoisson\n" : "\tok\n", file);
}

static status run(const invocation *call, problem *why)
{
    static const option_spec fit_options[] = {NORMALIZATION_OPTION("tmm"), {0}};
    arena *memory = call->memory;
    const value *settings = NULL;
    options given;
    loaded_table table;
    const count_table *counts = NULL;
    TRY(flag_map(call, "option", &settings, why));
    TRY(options_resolve(memory, fit_options, settings, NULL, "fit", &given, why));
    TRY(table_load(call, (table_needs){.default_filter = "none"}, &table, why));
    size_t *positions = NULL;
    TRY(table_adjust(&table, normalization_chosen(&given), &counts, &positions, why));
    if (!counts_are_whole(&table.kept.counts)) {
        notice("fractional counts were rounded");
    }
    const grouping all = grouping_new(memory, counts->samples, 1, NULL);
    const pt_fit *fits = pt_fit_genes(memory, counts, &all);

    output out;
    TRY(output_open(memory, flag_text(call, "output", NULL), &out, why));
    fputs("gene\tmean\tdispersion\tshape\tloglik\tgof_statistic\tgof_pvalue\tstatus\n", out.file);
    for (size_t gene = 0, next = 0; gene < table.kept.all_genes; gene++) {
        const bool is_kept = next < counts->genes && positions[next] == gene;
        write_fit(table.whole.counts.gene_names[gene], is_kept ? &fits[next++] : NULL, out.file);
    }
    return output_close(&out, why);
}

static const flag_spec flags[] = {{.name = "option",
                                   .placeholder = "KEY=VALUE",
                                   .help = "normalization=NAME (default: tmm)",
                                   .repeats = true},
                                  TABLE_FLAGS("none"),
                                  {0}};

const command fit_command = {
    .name = "fit",
    .operands = "COUNTS",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Fit a Poisson-Tweedie law to each gene, and test it against the negative binomial",
    .description = "Fits all samples as one group. Writes a TSV row for each input gene: gene, "
                   "mean, dispersion\n"
                   "(variance/mean), shape, loglik, gof_statistic, gof_pvalue, status. A gene "
                   "whose best fit is\n"
                   "the Poisson limit has no shape.",
    .flags = flags,
    .examples = "  debench fit counts.tsv --filter mean-log-cpm:0.1 --output fits.tsv\n"
                "  debench fit counts.tsv --option normalization=none\n",
    .shares_genes_among_threads = true,
    .run = run};
