#include "analysis/enrichment/membership.h"

#include "analysis/enrichment/gene_map.h"
#include "io/gene_set_file.h"

typedef struct {
    size_t *items;
    size_t count;
} numbers;

static void append(arena *memory, numbers *list, size_t item)
{
    APPEND(memory, size_t, list->items, list->count, item);
}

/* The numbers in `listed` of each set's identifiers. */
static numbers *number_sets(arena *memory, const sheet *sets, identifier_table *listed)
{
    numbers *numbered = NEW(memory, numbers, sets->rows);
    for (size_t set = 0; set < sets->rows; set++) {
        context_check();
        const char *rest = sheet_field(sets, set, SET_GENES);
        for (identifier next; identifier_next(&rest, "\t", &next);) {
            append(memory, &numbered[set], identifiers_add(listed, next));
        }
    }
    return numbered;
}

/* Letter case can tell genes apart, as with the fly's dl and Dl. So an identifier goes to a name in
 * another case only if no name is spelled as it is. */
static translations as_they_are(arena *memory, const identifier_table *names,
                                const identifier_table *listed)
{
    translations same = {0};
    for (size_t name = 0; name < names->count; name++) {
        APPEND(memory, translation, same.items, same.count, ((translation){name, NO_IDENTIFIER}));
    }
    for (size_t i = 0; i < listed->count; i++) {
        const size_t name = identifiers_find_in_any_case(names, listed->known[i]);
        if (name != NO_IDENTIFIER) {
            APPEND(memory, translation, same.items, same.count, ((translation){name, i}));
        }
    }
    return same;
}

/* What the sets and the map make of one name. */
typedef struct {
    bool is_translated;
    numbers listed;
} name_fate;

static name_fate *fates_of(arena *memory, size_t names, translations all)
{
    name_fate *fates = NEW(memory, name_fate, names);
    for (const translation *one = all.items; one < all.items + all.count; one++) {
        fates[one->name].is_translated = true;
        if (one->listed != NO_IDENTIFIER) {
            append(memory, &fates[one->name].listed, one->listed);
        }
    }
    return fates;
}

/* `bearers` has the genes of each identifier, as positions in the background. */
static set_members *gather(arena *memory, const numbers *numbered, size_t set_count,
                           const numbers *bearers, size_t genes)
{
    set_members *sets = NEW(memory, set_members, set_count);
    size_t *members = NEW(memory, size_t, genes);
    size_t *last_set = NEW(memory, size_t, genes); /* that took each gene, counting from 1 */
    for (size_t set = 0; set < set_count; set++) {
        size_t count = 0;
        for (size_t i = 0; i < numbered[set].count; i++) {
            const numbers *own = &bearers[numbered[set].items[i]];
            for (size_t j = 0; j < own->count; j++) {
                if (last_set[own->items[j]] != set + 1) {
                    last_set[own->items[j]] = set + 1;
                    members[count++] = own->items[j];
                }
            }
        }
        sets[set] = (set_members){COPY(memory, size_t, members, count), count};
    }
    return sets;
}

status membership_find(arena *memory, const gene_evidence *tested, const sheet *sets,
                       const sheet *map, const enrichment_settings *settings, membership *found,
                       problem *why)
{
    identifier_table listed = {.memory = memory};
    identifier_table names = {.memory = memory};
    const numbers *numbered = number_sets(memory, sets, &listed);
    size_t *name_of = NEW(memory, size_t, tested->genes);
    for (size_t gene = 0; gene < tested->genes; gene++) {
        name_of[gene] = identifiers_add(&names, identifier_of(tested->names[gene]));
    }
    translations all = as_they_are(memory, &names, &listed);
    const char *route = NULL;
    if (map) {
        TRY(gene_map_apply(memory, map, settings, &names, &listed, &all, &route, why));
    }
    const name_fate *fates = fates_of(memory, names.count, all);

    numbers background = {0};
    numbers *bearers = NEW(memory, numbers, listed.count);
    size_t translated = 0;
    size_t in_sets = 0;
    size_t in_other_case = 0;
    for (size_t gene = 0; gene < tested->genes; gene++) {
        const name_fate *fate = &fates[name_of[gene]];
        translated += fate->is_translated;
        in_sets += fate->listed.count > 0;
        in_other_case += !map && fate->listed.count > 0 &&
                         identifiers_find(&listed, names.known[name_of[gene]]) == NO_IDENTIFIER;
        for (size_t i = 0; i < fate->listed.count; i++) {
            append(memory, &bearers[fate->listed.items[i]], background.count);
        }
        if (settings->only_genes_in_sets ? fate->listed.count > 0 : fate->is_translated) {
            append(memory, &background, gene);
        }
    }
    const char *examples =
        text_format(memory, "the results have identifiers such as %s, and the sets such as %s",
                    identifiers_in_brief(memory, &names), identifiers_in_brief(memory, &listed));
    if (in_sets == 0) {
        return BAD_INPUT(why, NOWHERE, "no set holds any tested gene: %s; %s %smap", examples,
                         map ? "no row joins the two in the table of"
                             : "give a table that has both kinds as",
                         settings->prefix);
    }
    text summary = text_start(memory);
    text_add_format(&summary, "of %zu tested genes, ", tested->genes);
    if (map) {
        text_add_format(&summary, "the map translates %zu %s, and ", translated, route);
    }
    text_add_format(&summary, "the sets hold %zu", in_sets);
    if (in_other_case > 0) {
        text_add_format(&summary, ", %zu of them in another letter case", in_other_case);
    }
    *found = (membership){.background = background.items,
                          .background_count = background.count,
                          .sets = gather(memory, numbered, sets->rows, bearers, background.count),
                          .summary = summary.chars,
                          .examples = examples};
    return STATUS_OK;
}
