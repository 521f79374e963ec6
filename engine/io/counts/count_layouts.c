#include "io/counts/count_layouts.h"

#include "base/system/files.h"
#include "io/counts/count_headings.h"

#include <string.h>

const char *const strand_names[] = {"unstranded", "forward", "reverse", NULL};

/* The first row that fits is taken. featureCounts, htseq-count and nf-core need none: their
 * annotation columns and summary rows are known in any table, by count_headings.c. */
static const count_layout layouts[] = {
    {.tool = "GCT 1.2", .opening = "#1.2", .has_size_line = true},
    {.tool = "GCT 1.3",
     .opening = "#1.3",
     .has_size_line = true,
     .size_of_annotations = 3,
     .size_of_metadata = 4},
    {.tool = "a GEO series matrix",
     .opening = "!Series_",
     .when_empty = "GEO keeps the counts of most series in their supplementary files",
     .sample_rows = "!Sample_"},
    {.tool = "a Matrix Market file",
     .opening = "%%MatrixMarket",
     .refusal = "it names no genes or samples; write it as a table, with a row for each gene and "
                "a column for each sample"},
    {.tool = "HOMER", .heading = "Annotation/Divergence", .name_ends_at = " ("},
    {.tool = "STAR", .summary_row = "N_noFeature", .file_ending = "ReadsPerGene.out.tab"},
    {.tool = "GDC",
     .heading = "stranded_first",
     .file_ending = "star_gene_counts.tsv",
     .counts = {"unstranded", "stranded_first", "stranded_second"}},
    {.tool = "RSEM",
     .heading = "expected_count",
     .file_ending = ".genes.results",
     .counts = {"expected_count"},
     .lengths = "effective_length"},
    {.tool = "salmon",
     .heading = "NumReads",
     .file_ending = "quant.sf",
     .counts = {"NumReads"},
     .lengths = "EffectiveLength"},
    {.tool = "kallisto",
     .heading = "est_counts",
     .file_ending = "abundance.tsv",
     .counts = {"est_counts"},
     .lengths = "eff_length"},
    {.tool = "RNA-SeQC", .heading = "counts", .counts = {"counts"}},
    {.tool = "one sample's table", .heading = "count", .counts = {"count"}},
    {.tool = "limma's results", .heading = "AveExpr", .statistics = {"t", "B", "F"}},
    {.tool = "edgeR's results", .heading = "logCPM", .statistics = {"LR", "F"}}};

static const count_layout plain_table = {.tool = "a table"};

const count_layout *layout_by_opening(const file_row *first)
{
    for (const count_layout *layout = layouts; layout < layouts + COUNT_OF(layouts); layout++) {
        if (layout->opening && text_starts_with(first->fields[0], layout->opening)) {
            return layout;
        }
    }
    return &plain_table;
}

const count_layout *layout_by_header(const char *const *header, size_t fields)
{
    for (const count_layout *layout = layouts; layout < layouts + COUNT_OF(layouts); layout++) {
        if (layout->heading && heading_find(layout->heading, header, fields) < fields) {
            return layout;
        }
    }
    return &plain_table;
}

const count_layout *layout_by_summaries(const left_out *rows, size_t count_columns)
{
    for (const count_layout *layout = layouts; layout < layouts + COUNT_OF(layouts); layout++) {
        for (size_t i = 0; layout->summary_row && i < rows->count; i++) {
            if (count_columns == STRANDS && text_equal(rows->rows[i].name, layout->summary_row)) {
                return layout;
            }
        }
    }
    return &plain_table;
}

typedef struct {
    const char **paths;
    size_t count;
} path_list;

static void add_files(arena *memory, const char *folder, const char *ending, size_t depth,
                      path_list *found)
{
    size_t count = 0;
    const char **names = folder_list(memory, folder, &count);
    for (size_t i = 0; i < count; i++) {
        const char *path = path_join(memory, folder, names[i]);
        const char *match = strstr(names[i], ending);
        const char *rest = match ? match + strlen(ending) : "?";
        if (!*rest || text_equal(rest, ".gz")) {
            APPEND(memory, const char *, found->paths, found->count, path);
        } else if (depth > 0 && folder_exists(path)) {
            add_files(memory, path, ending, depth - 1, found);
        }
    }
}

const char **layout_find_files(arena *memory, const char *folder, size_t *count)
{
    path_list found = {0};
    for (size_t i = 0; i < COUNT_OF(layouts) && found.count == 0; i++) {
        if (layouts[i].file_ending) {
            add_files(memory, folder, layouts[i].file_ending, 1, &found);
        }
    }
    *count = found.count;
    return found.paths;
}
