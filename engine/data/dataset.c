#include "data/dataset.h"

#include "data/tsv.h"

#include <math.h>

gene_truth truth_all_null(arena *memory, size_t genes)
{
    return (gene_truth){.is_de = NEW(memory, bool, genes), .log2fc = NEW(memory, double, genes)};
}

void truth_write(const dataset *data, FILE *file)
{
    const gene_truth *truth = &data->truth;
    fputs("gene\tde\tlog2fc\n", file);
    for (size_t gene = 0; gene < data->counts.genes; gene++) {
        tsv_write_text(file, data->counts.gene_names[gene]);
        tsv_write_next_number(file, truth->is_de ? (double)truth->is_de[gene] : NOT_AVAILABLE);
        tsv_write_next_number(file, truth->is_de ? truth->log2fc[gene] : NOT_AVAILABLE);
        fputc('\n', file);
    }
}
