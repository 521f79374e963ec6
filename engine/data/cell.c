#include "data/cell.h"

#include <string.h>

bool cell_to_number(const char *cell, bool decimal_commas, double *number)
{
    char dotted[64];
    const char *comma = decimal_commas ? strchr(cell, ',') : NULL;
    if (comma && strlen(cell) < sizeof dotted) {
        memcpy(dotted, cell, strlen(cell) + 1);
        dotted[comma - cell] = '.';
        cell = dotted;
    }
    return text_to_number(cell, number);
}

bool cell_is_missing(const char *cell)
{
    static const char *const spellings[] = {
        "",    "NA",   "na",     "N/A",   "n/a",   "N.A.",   "n.a.",    "<NA>",
        "NaN", "nan",  "NaT",    "NULL",  "null",  "\\N",    "?",       ".",
        "'--", "#N/A", "#NULL!", "#NUM!", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!"};
    return text_find(cell, spellings, COUNT_OF(spellings)) < COUNT_OF(spellings);
}
