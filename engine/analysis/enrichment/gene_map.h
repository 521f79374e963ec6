/* Translates the names of tested genes into the identifiers that gene sets use. */
#ifndef DEBENCH_ANALYSIS_ENRICHMENT_GENE_MAP_H
#define DEBENCH_ANALYSIS_ENRICHMENT_GENE_MAP_H

#include "analysis/enrichment/settings.h"
#include "data/identifiers.h"
#include "data/sheet.h"

/* One identifier that a gene's name stands for, by their numbers in `names` and `listed`. */
typedef struct {
    size_t name;
    size_t listed; /* NO_IDENTIFIER if no set has it */
} translation;

typedef struct {
    translation *items;
    size_t count;
} translations;

/* A map has two or more columns, and needs no header. */
MUST_CHECK status gene_map_read(arena *memory, const char *path, sheet *map, problem *why);

/* Unless the settings name them, the map's columns are those that hold the most of `names` and of
 * `listed`. Refuses a map that has none of either. `route` names the two columns, in words. */
MUST_CHECK status gene_map_apply(arena *memory, const sheet *map,
                                 const enrichment_settings *settings, const identifier_table *names,
                                 const identifier_table *listed, translations *found,
                                 const char **route, problem *why);

/* The first few, for a message. */
const char *identifiers_in_brief(arena *memory, const identifier_table *table);

#endif
