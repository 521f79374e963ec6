/* Which samples could exchange their labels if the tested terms had no effect. */
#ifndef DEBENCH_DESIGN_EXCHANGE_H
#define DEBENCH_DESIGN_EXCHANGE_H

#include "design/design.h"

/* A label is a sample's fields in the tested columns of the sheet. A block holds the compared
 * samples that agree in every other factor; measurements that are not tested stay with their
 * samples. Of an interaction only one variable is the label, and the others make blocks. */
typedef struct {
    size_t samples;
    const size_t *label_of; /* per sample */
    size_t labels;
    const char **label_names;
    const size_t *block_of; /* per sample; one that is not compared has a block of its own */
    size_t blocks;
    /* Per sample, the first of its subject if each subject has one label, or else itself. */
    const size_t *leader_of;
    const size_t *columns; /* of the sheet, that hold the label */
    size_t column_count;

    const char *label_words; /* such as "tissue" */
    const char *block_words; /* such as "patient and lane"; "" if there are no such factors */
    const char *subject;     /* the column whose levels move whole, or NULL */
    bool breaks_untested;    /* the label is also in a term that is not tested */
} exchange;

/* The model must test something. */
MUST_CHECK status exchange_find(arena *memory, const sheet *samples, const design *model,
                                exchange *found, problem *why);

/* A copy of the sheet in which sample i has the label of sample donors[i]. */
sheet exchange_apply(arena *memory, const exchange *rule, const sheet *samples,
                     const size_t *donors);

/* The same model and test on a changed sheet. A factor stays one, however few samples are left at
 * a level that is named by a number. */
MUST_CHECK status design_on_sheet(arena *memory, const sheet *changed, const design *model,
                                  design *built, problem *why);

#endif
