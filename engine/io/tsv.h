/* Fields of the tab-separated files that debench writes. */
#ifndef DEBENCH_IO_TSV_H
#define DEBENCH_IO_TSV_H

#include <debench.h>
#include <stdio.h>

/* Quotes the text only if it would otherwise read back differently. */
void tsv_write_text(FILE *file, const char *field);

/* The same, for a table that is likely to be opened in a spreadsheet: text that would be taken for
 * a formula gets an apostrophe before it. */
void tsv_write_for_people(FILE *file, const char *field);

/* A tab, then the number to 10 significant digits, a whole number in full, or NA. */
void tsv_write_next_number(FILE *file, double number);

/* The same for each of several numbers, in less time. */
void tsv_write_next_numbers(FILE *file, const double *numbers, size_t count);

void tsv_write_row(FILE *file, const char *const *fields, size_t count);

/* A line of whole numbers that are not negative. */
void tsv_write_wholes(FILE *file, const double *numbers, size_t count, char separator);

/* Its first column is text. `write_text` is one of the first two functions here. */
void tsv_write_table(FILE *file, const debench_table *table,
                     void (*write_text)(FILE *file, const char *field));

#endif
