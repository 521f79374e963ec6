#include "io/cells/cell_genes.h"

#include "data/name_index.h"
#include "io/left_out.h"

static bool is_expression(const char *kind)
{
    return text_matches_any(kind, (const char *const[]){"gene*expression"}, 1);
}

/* A third column of anything else, such as a biotype, says nothing of the assay. */
static bool tells_kinds(const cell_matrix *matrix)
{
    bool tells = false;
    for (size_t i = 0; matrix->feature_kinds && i < matrix->features && !tells; i++) {
        tells = is_expression(matrix->feature_kinds[i]);
    }
    return tells;
}

static const char *id_of(const cell_matrix *matrix, size_t feature)
{
    return (matrix->feature_ids ? matrix->feature_ids : matrix->feature_names)[feature];
}

/* Returns the feature of each gene. */
static size_t *number_genes(arena *memory, const cell_matrix *matrix, uint32_t *gene_of,
                            size_t *count, name_set *other_kinds)
{
    enum {
        MOST_KINDS = 10
    };
    const bool has_kinds = tells_kinds(matrix);
    size_t *features = NEW(memory, size_t, matrix->features);
    *count = 0;
    for (size_t i = 0; i < matrix->features; i++) {
        const bool is_gene =
            !has_kinds || !*matrix->feature_kinds[i] || is_expression(matrix->feature_kinds[i]);
        gene_of[i] = is_gene ? (uint32_t)*count : NO_GENE;
        features[*count] = i;
        *count += is_gene;
        if (!is_gene && other_kinds->count < MOST_KINDS) {
            name_set_add(memory, other_kinds, matrix->feature_kinds[i]);
        }
    }
    return features;
}

static const char **name_genes(arena *memory, const cell_matrix *matrix, const size_t *features,
                               size_t count)
{
    const char **symbols = NEW(memory, const char *, count);
    for (size_t i = 0; i < count; i++) {
        symbols[i] = matrix->feature_names[features[i]];
    }
    if (!matrix->feature_ids) {
        return symbols;
    }
    const char **names = COPY(memory, const char *, symbols, count);
    const size_t *order = order_of_names(memory, symbols, count);
    for (size_t i = 0; i < count; i++) {
        const char *own = symbols[order[i]];
        if (!*own || (i > 0 && text_equal(own, symbols[order[i - 1]])) ||
            (i + 1 < count && text_equal(own, symbols[order[i + 1]]))) {
            names[order[i]] = id_of(matrix, features[order[i]]);
        }
    }
    return names;
}

status cell_genes_find(arena *memory, const matrix_list *list, cell_genes *genes, problem *why)
{
    const cell_matrix *first = list->matrices;
    const size_t *first_features = NULL;
    name_set other_kinds = {0};
    *genes = (cell_genes){.gene_of = NEW(memory, const uint32_t *, list->count)};
    for (size_t i = 0; i < list->count; i++) {
        const cell_matrix *matrix = &list->matrices[i];
        uint32_t *gene_of = NEW(memory, uint32_t, matrix->features);
        size_t count = 0;
        const size_t *features = number_genes(memory, matrix, gene_of, &count, &other_kinds);
        genes->gene_of[i] = gene_of;
        if (i == 0) {
            first_features = features;
            genes->count = count;
            genes->names = name_genes(memory, matrix, features, count);
        }
        size_t same = 0;
        while (same < count && same < genes->count &&
               text_equal(id_of(matrix, features[same]), id_of(first, first_features[same]))) {
            same++;
        }
        if (same < count || same < genes->count) {
            return BAD_INPUT(why, IN_FILE(matrix->source),
                             "from gene %zu on, its genes are not those of %s; were they counted "
                             "with another reference?",
                             same + 1, first->source);
        }
    }
    if (other_kinds.count > 0) {
        notice("left out the features that are no genes: %s",
               names_in_brief(memory, other_kinds.names, other_kinds.count));
    }
    return STATUS_OK;
}
