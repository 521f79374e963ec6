/* Another program may take hours, so its answers are kept. A task whose fit and replicate have one
 * is scored from it. They are filed under their digests, so equal ones are kept once. */
#ifndef DEBENCH_STORE_ANSWERS_H
#define DEBENCH_STORE_ANSWERS_H

#include "analysis/answer.h"
#include "plugin/method.h"
#include "store/database.h"

typedef struct {
    const char *digest; /* NULL if there is no answer */
    size_t size;        /* once it is inflated */
    const void *deflated;
    size_t deflated_size;
} stored_answer;

/* These two are slow, and need no store. The second gives no answer for one that is damaged. */
stored_answer answer_deflate(arena *memory, packed_answer answer);
packed_answer answer_inflate(arena *memory, stored_answer stored);

/* Whether they differ by no more than one program's answers may on two kinds of processor. */
bool answers_agree(stored_answer first, stored_answer second);

void answers_add(database *db, stored_answer stored);

/* What a program's run on one dataset left. */
typedef struct {
    stored_answer answer;
    const char *notes;
    double seconds;
    program_facts program;
    bool is_unconfirmed; /* see versions.h */
} earlier_fit;

/* The latest among the records that share this one's fit, earlier versions aside. */
earlier_fit answers_find(arena *memory, database *db, int64_t record, size_t replicate);

void answers_drop_unused(database *db);

#endif
