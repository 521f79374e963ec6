#include "data/count_headings.h"

#include "base/text.h"

static bool is_among(const char *name, const char *const *known, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (text_equal_ignoring_case(name, known[i])) {
            return true;
        }
    }
    return false;
}

bool heading_is_gene_id(const char *name)
{
    static const char *const known[] = {
        "gene", "genes",   "gene_id",    "geneid",    "gene id",         "gene.id",
        "id",   "feature", "feature_id", "target_id", "ensembl_gene_id", "ensembl_id"};
    return is_among(name, known, COUNT_OF(known));
}

bool heading_is_annotation(const char *name)
{
    static const char *const known[] = {"",
                                        "name",
                                        "gene_name",
                                        "gene name",
                                        "genename",
                                        "symbol",
                                        "gene_symbol",
                                        "description",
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
                                        "gene length",
                                        "effective_length",
                                        "gc",
                                        "gc_content",
                                        "biotype",
                                        "gene_biotype",
                                        "gene_type",
                                        "entrez",
                                        "entrezid",
                                        "entrez_id",
                                        "entrezgene",
                                        "entrezgene_id",
                                        "transcript_id",
                                        "transcript_id(s)",
                                        "total",
                                        "sum"};
    return heading_is_gene_id(name) || is_among(name, known, COUNT_OF(known));
}

bool heading_is_sole_counts(const char *name)
{
    static const char *const known[] = {"NumReads", "expected_count", "est_counts", "counts",
                                        "count"};
    return is_among(name, known, COUNT_OF(known));
}

bool row_is_summary(const char *name)
{
    static const char *const known[] = {"no_feature",
                                        "ambiguous",
                                        "too_low_aQual",
                                        "not_aligned",
                                        "alignment_not_unique",
                                        "N_unmapped",
                                        "N_multimapping",
                                        "N_noFeature",
                                        "N_ambiguous",
                                        "total",
                                        "totals",
                                        "grand total",
                                        "sum"};
    return is_among(text_starts_with(name, "__") ? name + 2 : name, known, COUNT_OF(known));
}
