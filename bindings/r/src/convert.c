#include "convert.h"

#include <limits.h>
#include <math.h>

#define NEW(type, count) ((type *)R_alloc(count, sizeof(type)))

static size_t length_of(SEXP vector)
{
    return (size_t)Rf_xlength(vector);
}

/* Ends with NULL. */
static const char **texts_from_r(SEXP strings)
{
    const size_t count = length_of(strings);
    const char **texts = NEW(const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        SEXP string = STRING_ELT(strings, (R_xlen_t)i);
        texts[i] = string == NA_STRING ? NULL : CHAR(string);
    }
    texts[count] = NULL;
    return texts;
}

const debench_option *options_from_r(SEXP options)
{
    const size_t count = length_of(options);
    const char **names = texts_from_r(Rf_getAttrib(options, R_NamesSymbol));
    const char **values = texts_from_r(options);
    debench_option *given = NEW(debench_option, count + 1);
    for (size_t i = 0; i <= count; i++) {
        given[i] = (debench_option){names[i], values[i]};
    }
    return given;
}

const double *numbers_from_r(SEXP numbers)
{
    return Rf_isNull(numbers) ? NULL : REAL_RO(numbers);
}

static debench_table table_from_r(const char *name, SEXP headings, SEXP columns)
{
    const char **names = texts_from_r(headings);
    debench_column *made = NEW(debench_column, length_of(headings));
    debench_table table = {name, .columns = made};
    for (R_xlen_t i = 0; i < Rf_xlength(columns); i++) {
        SEXP column = VECTOR_ELT(columns, i);
        SEXP levels = Rf_getAttrib(column, R_LevelsSymbol);
        const size_t width = Rf_isMatrix(column) ? (size_t)Rf_ncols(column) : 1;
        table.rows = i == 0 ? length_of(column) : table.rows;
        if (length_of(column) != table.rows * width) {
            Rf_error("the columns of a table must be equally long");
        }
        for (size_t j = 0; j < width; j++, table.column_count++) {
            made[table.column_count] = (debench_column){
                .name = names[table.column_count],
                .numbers = Rf_isReal(column) ? REAL_RO(column) + j * table.rows : NULL,
                .texts = Rf_isString(column) ? texts_from_r(column) : NULL,
                .levels = Rf_isNull(levels) ? NULL : texts_from_r(levels)};
        }
    }
    return table;
}

const debench_table *tables_from_r(SEXP tables)
{
    const char **names = texts_from_r(Rf_getAttrib(tables, R_NamesSymbol));
    debench_table *made = NEW(debench_table, length_of(tables));
    for (R_xlen_t i = 0; i < Rf_xlength(tables); i++) {
        SEXP table = VECTOR_ELT(tables, i);
        made[i] = table_from_r(names[i], VECTOR_ELT(table, 0), VECTOR_ELT(table, 1));
    }
    return made;
}

static const char **any_texts_from_r(SEXP strings)
{
    return Rf_isNull(strings) ? NULL : texts_from_r(strings);
}

const debench_cells *cells_from_r(SEXP parts)
{
    if (Rf_isNull(parts)) {
        return NULL;
    }
    SEXP short_starts = VECTOR_ELT(parts, 0);
    SEXP values = VECTOR_ELT(parts, 2);
    SEXP annotation = VECTOR_ELT(parts, 6);
    int64_t *starts = NEW(int64_t, length_of(short_starts));
    for (size_t i = 0; i < length_of(short_starts); i++) {
        starts[i] = INTEGER_RO(short_starts)[i];
    }
    debench_cells *cells = NEW(debench_cells, 1);
    *cells = (debench_cells){.genes = length_of(VECTOR_ELT(parts, 3)),
                             .cells = length_of(short_starts) - 1,
                             .stored = length_of(values),
                             .starts = starts,
                             .positions = INTEGER_RO(VECTOR_ELT(parts, 1)),
                             .values = REAL_RO(values),
                             .gene_names = texts_from_r(VECTOR_ELT(parts, 3)),
                             .gene_kinds = any_texts_from_r(VECTOR_ELT(parts, 4)),
                             .cell_names = any_texts_from_r(VECTOR_ELT(parts, 5))};
    if (!Rf_isNull(annotation)) {
        debench_table *table = NEW(debench_table, 1);
        *table = table_from_r(NULL, VECTOR_ELT(annotation, 0), VECTOR_ELT(annotation, 1));
        cells->annotation = table;
    }
    return cells;
}

const debench_cells *named_cells_from_r(SEXP all)
{
    const char **names = texts_from_r(Rf_getAttrib(all, R_NamesSymbol));
    debench_cells *made = NEW(debench_cells, length_of(all));
    for (R_xlen_t i = 0; i < Rf_xlength(all); i++) {
        const debench_cells *own = cells_from_r(VECTOR_ELT(all, i));
        made[i] = own ? *own : (debench_cells){0};
        made[i].name = names[i];
    }
    return made;
}

static SEXP text_to_r(const char *text)
{
    return text ? Rf_mkCharCE(text, CE_UTF8) : NA_STRING;
}

static SEXP texts_to_r(const char *const *texts, size_t count)
{
    SEXP strings = PROTECT(Rf_allocVector(STRSXP, (R_xlen_t)count));
    for (size_t i = 0; i < count; i++) {
        SET_STRING_ELT(strings, (R_xlen_t)i, text_to_r(texts[i]));
    }
    UNPROTECT(1);
    return strings;
}

static SEXP numbers_to_r(const double *numbers, size_t count)
{
    SEXP vector = Rf_allocVector(REALSXP, (R_xlen_t)count);
    double *values = REAL(vector);
    for (size_t i = 0; i < count; i++) {
        values[i] = isnan(numbers[i]) ? NA_REAL : numbers[i];
    }
    return vector;
}

static SEXP counts_to_r(const debench_counts *counts)
{
    SEXP matrix = PROTECT(Rf_allocMatrix(REALSXP, (int)counts->genes, (int)counts->samples));
    double *values = REAL(matrix);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        for (size_t sample = 0; sample < counts->samples; sample++) {
            values[sample * counts->genes + gene] = counts->values[gene * counts->samples + sample];
        }
    }
    SEXP names = PROTECT(Rf_allocVector(VECSXP, 2));
    SET_VECTOR_ELT(names, 0, texts_to_r(counts->gene_names, counts->genes));
    SET_VECTOR_ELT(names, 1, texts_to_r(counts->sample_names, counts->samples));
    Rf_setAttrib(matrix, R_DimNamesSymbol, names);
    UNPROTECT(2);
    return matrix;
}

static SEXP named_list(size_t count)
{
    SEXP list = PROTECT(Rf_allocVector(VECSXP, (R_xlen_t)count));
    Rf_setAttrib(list, R_NamesSymbol, PROTECT(Rf_allocVector(STRSXP, (R_xlen_t)count)));
    UNPROTECT(2);
    return list;
}

static void set_entry(SEXP list, size_t position, const char *name, SEXP value)
{
    SET_VECTOR_ELT(list, (R_xlen_t)position, value);
    SET_STRING_ELT(Rf_getAttrib(list, R_NamesSymbol), (R_xlen_t)position, text_to_r(name));
}

static void set_levels(SEXP column, const char *const *levels)
{
    size_t count = 0;
    while (levels[count]) {
        count++;
    }
    Rf_setAttrib(column, R_LevelsSymbol, PROTECT(texts_to_r(levels, count)));
    UNPROTECT(1);
}

static SEXP table_to_r(const debench_table *table)
{
    SEXP columns = PROTECT(named_list(table->column_count));
    for (size_t i = 0; i < table->column_count; i++) {
        const debench_column *column = &table->columns[i];
        set_entry(columns, i, column->name,
                  column->texts ? texts_to_r(column->texts, table->rows)
                                : numbers_to_r(column->numbers, table->rows));
        if (column->levels) {
            set_levels(VECTOR_ELT(columns, (R_xlen_t)i), column->levels);
        }
    }
    UNPROTECT(1);
    return columns;
}

static SEXP cells_to_r(const debench_cells *cells)
{
    if (cells->stored > INT_MAX) {
        Rf_error("these cells have more counts than a sparse matrix of R can hold");
    }
    SEXP parts = PROTECT(named_list(5));
    set_entry(parts, 0, "p", Rf_allocVector(INTSXP, (R_xlen_t)cells->cells + 1));
    set_entry(parts, 1, "i", Rf_allocVector(INTSXP, (R_xlen_t)cells->stored));
    set_entry(parts, 2, "x", Rf_allocVector(REALSXP, (R_xlen_t)cells->stored));
    set_entry(parts, 3, "genes", texts_to_r(cells->gene_names, cells->genes));
    set_entry(parts, 4, "cells", texts_to_r(cells->cell_names, cells->cells));
    int *starts = INTEGER(VECTOR_ELT(parts, 0));
    int *positions = INTEGER(VECTOR_ELT(parts, 1));
    double *values = REAL(VECTOR_ELT(parts, 2));
    for (size_t i = 0; i <= cells->cells; i++) {
        starts[i] = (int)cells->starts[i];
    }
    for (size_t i = 0; i < cells->stored; i++) {
        positions[i] = cells->positions[i];
        values[i] = cells->whole_values[i];
    }
    UNPROTECT(1);
    return parts;
}

SEXP result_to_r(debench_status status, const debench_result *result)
{
    SEXP tables = PROTECT(named_list(result->table_count));
    for (size_t i = 0; i < result->table_count; i++) {
        set_entry(tables, i, result->tables[i].name, table_to_r(&result->tables[i]));
    }
    SEXP answer = PROTECT(named_list(5));
    set_entry(answer, 0, "status", Rf_ScalarInteger((int)status));
    set_entry(answer, 1, "message", texts_to_r(&result->message, 1));
    set_entry(answer, 2, "counts", result->counts ? counts_to_r(result->counts) : R_NilValue);
    set_entry(answer, 3, "tables", tables);
    set_entry(answer, 4, "cells", result->cells ? cells_to_r(result->cells) : R_NilValue);
    UNPROTECT(2);
    return answer;
}
