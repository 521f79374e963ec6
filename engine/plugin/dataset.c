#include "plugin/dataset.h"

size_t dataset_types(const dataset *data)
{
    size_t count = 1;
    for (; data->next_type; data = data->next_type) {
        count++;
    }
    return count;
}

scored_genes dataset_scored_genes(arena *memory, const dataset *data, size_t types)
{
    const size_t genes = data->counts.genes;
    const char **names = NEW_UNSET(memory, const char *, types *genes);
    const char **cell_types = NEW_UNSET(memory, const char *, types *genes);
    gene_truth *truths = NEW(memory, gene_truth, types);
    for (size_t i = 0; i < types; i++, data = data->next_type) {
        ENSURE(data && data->counts.genes == genes);
        truths[i] = data->truth;
        for (size_t gene = 0; gene < genes; gene++) {
            names[i * genes + gene] = data->counts.gene_names[gene];
            cell_types[i * genes + gene] = data->cell_type;
        }
    }
    return (scored_genes){types * genes, names, cell_types,
                          types == 1 ? *truths : truths_stack(memory, truths, types, genes)};
}

digest dataset_gene_digest(const dataset *data)
{
    digest names = {0};
    for (size_t gene = 0; gene < data->counts.genes; gene++) {
        names = digest_add_text(names, data->counts.gene_names[gene]);
    }
    for (; data && data->cell_type; data = data->next_type) {
        names = digest_add_text(names, data->cell_type);
    }
    return names;
}

static digest add_cells(digest content, const dataset *data)
{
    arena scratch = {0};
    const cell_table *cells = data->cells.deal(&scratch, data->cells.state);
    for (size_t gene = 0; gene < data->counts.genes; gene++) {
        const gene_cells *seen = &cells->genes[gene];
        content = digest_add_bytes(content, seen->counts, seen->cells * sizeof *seen->counts);
    }
    arena_free(&scratch);
    return content;
}

static digest add_type(digest content, const dataset *data)
{
    const count_table *counts = &data->counts;
    content = digest_add_text(content, data->model->formula);
    content = digest_add_text(content, data->model->hypothesis);
    content =
        digest_add_bytes(content, counts->values, counts->genes * counts->samples * sizeof(double));
    for (size_t i = 0; i < data->samples->rows * data->samples->columns; i++) {
        content = digest_add_text(content, data->samples->fields[i]);
    }
    for (size_t gene = 0; gene < counts->genes; gene++) {
        const double truth[] = {truth_de(&data->truth, gene), truth_log2fc(&data->truth, gene)};
        content = digest_add_bytes(content, truth, sizeof truth);
    }
    return data->cells.deal ? add_cells(content, data) : content;
}

digest dataset_digest(const dataset *data)
{
    digest content = dataset_gene_digest(data);
    for (; data; data = data->next_type) {
        content = add_type(content, data);
    }
    return content;
}
