#include "plugin/dataset.h"

digest dataset_gene_digest(const dataset *data)
{
    digest names = {0};
    for (size_t gene = 0; gene < data->counts.genes; gene++) {
        names = digest_add_text(names, data->counts.gene_names[gene]);
    }
    return names;
}

digest dataset_digest(const dataset *data)
{
    const count_table *counts = &data->counts;
    digest content = digest_add_text(dataset_gene_digest(data), data->model->formula);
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
    return content;
}
