#include "io/counts/count_headings.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char *skip_separators(const char *name)
{
    while (*name == ' ' || *name == '.' || *name == '-' || *name == '_') {
        name++;
    }
    return name;
}

static bool headings_equal(const char *first, const char *second)
{
    for (;; first++, second++) {
        first = skip_separators(first);
        second = skip_separators(second);
        if (!*first || tolower((unsigned char)*first) != tolower((unsigned char)*second)) {
            return *first == *second;
        }
    }
}

size_t heading_find(const char *name, const char *const *headings, size_t count)
{
    size_t position = 0;
    while (position < count && !headings_equal(name, headings[position])) {
        position++;
    }
    return position;
}

#define IS_AMONG(name, known) (heading_find(name, known, COUNT_OF(known)) < COUNT_OF(known))

/* The first of `words` that stands in the name between other characters than letters and digits. */
static const char *find_word(const char *name, const char *const *words, size_t count)
{
    while (*name) {
        size_t length = 0;
        while (isalnum((unsigned char)name[length])) {
            length++;
        }
        for (size_t i = 0; i < count; i++) {
            if (strlen(words[i]) == length && strncasecmp(name, words[i], length) == 0) {
                return words[i];
            }
        }
        name += length > 0 ? length : 1;
    }
    return NULL;
}

bool heading_is_gene_id(const char *name)
{
    static const char *const known[] = {"gene",       "genes",          "gene_id",    "id",
                                        "id_ref",     "feature",        "feature_id", "target_id",
                                        "ensembl_id", "ensembl_gene_id"};
    return IS_AMONG(name, known);
}

static bool heading_is_gene_symbol(const char *name)
{
    static const char *const known[] = {"name",        "gene_name",   "symbol",
                                        "gene_symbol", "hgnc_symbol", "external_gene_name"};
    return IS_AMONG(name, known);
}

bool heading_is_transcript(const char *name)
{
    static const char *const known[] = {"tx",         "tx_id",         "tx_name",
                                        "transcript", "transcript_id", "transcript_name",
                                        "isoform",    "isoform_id",    "ensembl_transcript_id"};
    return IS_AMONG(name, known);
}

bool heading_names_rows(const char *name)
{
    return heading_is_gene_id(name) || heading_is_gene_symbol(name) || heading_is_transcript(name);
}

bool heading_suggests_identifiers(const char *heading)
{
    const size_t length = strlen(heading);
    return strcasestr(heading, "entrez") || strcasestr(heading, "ncbi") ||
           text_equal_ignoring_case(heading, "gene") ||
           (length >= 2 && text_equal_ignoring_case(heading + length - 2, "id"));
}

bool heading_is_blank(const char *name)
{
    return !*name || text_starts_with(name, "Unnamed: ") || text_equal(name, "...1");
}

bool heading_is_annotation(const char *name)
{
    static const char *const known[] = {"description",
                                        "chr",
                                        "chrom",
                                        "chromosome",
                                        "seqnames",
                                        "start",
                                        "end",
                                        "stop",
                                        "strand",
                                        "length",
                                        "width",
                                        "gene_length",
                                        "effective_length",
                                        "eff_length",
                                        "gc",
                                        "gc_content",
                                        "biotype",
                                        "gene_biotype",
                                        "gene_type",
                                        "entrez",
                                        "entrez_id",
                                        "entrezgene",
                                        "entrezgene_id",
                                        "transcript_id",
                                        "tx_id",
                                        "transcript_id(s)",
                                        "index",
                                        "total",
                                        "sum"};
    return heading_is_blank(name) || heading_is_gene_id(name) || heading_is_gene_symbol(name) ||
           IS_AMONG(name, known);
}

bool heading_is_statistic(const char *name)
{
    static const char *const known[] = {
        "stat",      "statistic",   "logCPM",           "p_value",   "q_value",  "adj.P.Val",
        "base_mean", "fold_change", "log2_fold_change", "row_means", "row_sums", "row_max",
        "max",       "min"};
    /* These keep their meaning beside a group's name, as in mean_WT. */
    static const char *const words[] = {
        "baseMean", "baseMeanA", "baseMeanB",  "AveExpr",    "mean",           "average", "median",
        "stdev",    "variance",  "dispersion", "foldChange", "log2FoldChange", "logFC",   "log2FC",
        "lfcSE",    "pvalue",    "pval",       "padj",       "qvalue",         "qval",    "FDR"};
    return IS_AMONG(name, known) || find_word(name, words, COUNT_OF(words));
}

const char *heading_unit(const char *name)
{
    static const char *const units[] = {"TPM", "CPM", "FPKM", "RPKM"};
    return find_word(name, units, COUNT_OF(units));
}

/* Whatever the case. This runs for every gene, and two letters rule out most words. */
static bool is_word(const char *name, const char *word)
{
    return (name[0] | ' ') == (word[0] | ' ') && (name[1] | ' ') == (word[1] | ' ') &&
           strcasecmp(name, word) == 0;
}

bool row_is_summary(const char *name)
{
    static const char *const known[] = {"no_feature",
                                        "ambiguous",
                                        "too_low_aQual",
                                        "lowaqual",
                                        "not_aligned",
                                        "notaligned",
                                        "alignment_not_unique",
                                        "_empty",
                                        "unmapped",
                                        "N_unmapped",
                                        "N_multimapping",
                                        "N_noFeature",
                                        "N_ambiguous",
                                        "*",
                                        "total",
                                        "totals",
                                        "total:",
                                        "grand total",
                                        "total reads",
                                        "total_reads",
                                        "total counts",
                                        "total_counts",
                                        "library size",
                                        "lib.size",
                                        "sum",
                                        "mean",
                                        "average"};
    if (text_starts_with(name, "__") || text_starts_with(name, "Unassigned_")) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (is_word(name, known[i]) || (*name == '_' && is_word(name + 1, known[i]))) {
            return true;
        }
    }
    return false;
}
