/* Each reader on arbitrary bytes, for the fuzzers and the property tests. Whatever the bytes, it
 * must give a sound result or a refusal with a message; these abort otherwise. They return whether
 * the input was accepted. */
#ifndef DEBENCH_TESTS_READERS_H
#define DEBENCH_TESTS_READERS_H

#include <stdbool.h>
#include <stddef.h>

typedef bool byte_reader(const char *bytes, size_t count);

/* Count files, and last a sheet if there are several parts, separated by form feeds. */
byte_reader read_any_table;

/* A 10x folder's matrix, features and barcodes, and the cells' annotation, likewise separated. */
byte_reader read_any_cells;

/* A formula, and perhaps a contrast on the next line. */
byte_reader read_any_formula;

/* Input that holds a slash is skipped, so that it can name no file elsewhere. */
byte_reader read_any_experiment;

#endif
