#include "data/field.h"

#include <string.h>

bool field_to_number(const char *field, bool decimal_commas, double *number)
{
    char dotted[64];
    const char *comma = decimal_commas ? strchr(field, ',') : NULL;
    if (comma && strlen(field) < sizeof dotted) {
        memcpy(dotted, field, strlen(field) + 1);
        dotted[comma - field] = '.';
        field = dotted;
    }
    return text_to_number(field, number);
}

bool field_is_missing(const char *field)
{
    static const char *const spellings[] = {
        "",    "NA",   "na",     "N/A",   "n/a",   "N.A.",   "n.a.",    "<NA>",
        "NaN", "nan",  "NaT",    "NULL",  "null",  "\\N",    "?",       ".",
        "'--", "#N/A", "#NULL!", "#NUM!", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!"};
    return text_find(field, spellings, COUNT_OF(spellings)) < COUNT_OF(spellings);
}
