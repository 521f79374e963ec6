#include "data/tsv.h"

#include <csv.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

void tsv_write_text(FILE *file, const char *cell)
{
    if (strpbrk(cell, "\t\r\n") || cell[0] == '"') {
        csv_fwrite(file, cell, strlen(cell));
    } else {
        fputs(cell, file);
    }
}

void tsv_write_next_number(FILE *file, double number)
{
    if (isnan(number)) {
        fputs("\tNA", file);
    } else if (isinf(number)) {
        fputs(number > 0 ? "\tInf" : "\t-Inf", file);
    } else if (number == floor(number) && fabs(number) < 0x1p53) {
        fprintf(file, "\t%" PRId64, (int64_t)number);
    } else {
        fprintf(file, "\t%.10g", number);
    }
}

void tsv_write_row(FILE *file, const char *const *cells, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tsv_write_text(file, cells[i]);
        fputc(i + 1 < count ? '\t' : '\n', file);
    }
}
