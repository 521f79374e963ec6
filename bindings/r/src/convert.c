#include "convert.h"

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

const debench_counts *counts_from_r(SEXP counts)
{
    if (Rf_isNull(counts)) {
        return NULL;
    }
    SEXP matrix = VECTOR_ELT(counts, 0);
    const size_t genes = (size_t)Rf_nrows(matrix);
    const size_t samples = (size_t)Rf_ncols(matrix);
    const int *whole = Rf_isInteger(matrix) ? INTEGER_RO(matrix) : NULL;
    const double *real = whole ? NULL : REAL_RO(matrix);
    double *values = NEW(double, length_of(matrix));
    for (size_t gene = 0; gene < genes; gene++) {
        for (size_t sample = 0; sample < samples; sample++) {
            const size_t from = sample * genes + gene;
            double *to = &values[gene * samples + sample];
            if (whole) {
                *to = whole[from] == NA_INTEGER ? NA_REAL : whole[from];
            } else {
                *to = real[from];
            }
        }
    }
    debench_counts *made = NEW(debench_counts, 1);
    *made = (debench_counts){genes, samples, texts_from_r(VECTOR_ELT(counts, 1)),
                             texts_from_r(VECTOR_ELT(counts, 2)), values};
    return made;
}

const debench_table *table_from_r(SEXP columns)
{
    if (Rf_isNull(columns)) {
        return NULL;
    }
    const size_t count = length_of(columns);
    const char **names = texts_from_r(Rf_getAttrib(columns, R_NamesSymbol));
    debench_column *made = NEW(debench_column, count);
    debench_table *table = NEW(debench_table, 1);
    *table = (debench_table){.column_count = count, .columns = made};
    for (size_t i = 0; i < count; i++) {
        SEXP column = VECTOR_ELT(columns, (R_xlen_t)i);
        SEXP levels = Rf_getAttrib(column, R_LevelsSymbol);
        if (i > 0 && length_of(column) != table->rows) {
            Rf_error("the columns of a table must be equally long");
        }
        table->rows = length_of(column);
        made[i] = (debench_column){.name = names[i],
                                   .numbers = Rf_isReal(column) ? REAL_RO(column) : NULL,
                                   .texts = Rf_isString(column) ? texts_from_r(column) : NULL,
                                   .levels = Rf_isNull(levels) ? NULL : texts_from_r(levels)};
    }
    return table;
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

SEXP result_to_r(debench_status status, const debench_result *result)
{
    SEXP tables = PROTECT(named_list(result->table_count));
    for (size_t i = 0; i < result->table_count; i++) {
        set_entry(tables, i, result->tables[i].name, table_to_r(&result->tables[i]));
    }
    SEXP answer = PROTECT(named_list(4));
    set_entry(answer, 0, "status", Rf_ScalarInteger((int)status));
    set_entry(answer, 1, "message", texts_to_r(&result->message, 1));
    set_entry(answer, 2, "counts", result->counts ? counts_to_r(result->counts) : R_NilValue);
    set_entry(answer, 3, "tables", tables);
    UNPROTECT(2);
    return answer;
}
