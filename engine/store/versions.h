/* Another program's results also depend on what no hash of the plan sees, such as its installed
 * packages. A version of it is therefore known only by what it gives, and each task keeps the
 * digest of its answer.
 *
 * The confirmed tasks of a fit are all of one version. A new task is unconfirmed, as the program
 * may have changed just before it, until run/recheck.h has had the program repeat itself. It
 * *waits* for that if it has a turn. It has none if there is nothing to wait for: the program never
 * repeats itself, or the task comes from an older store or from a merge that could not compare its
 * parts.
 *
 * When the program no longer gives a stored answer, the tasks of every record of that fit are set
 * aside together as an earlier version, so that none of them is shown or scored again. They come
 * back if it gives their answer again. Each function here works on the whole fit of the record that
 * it gets. */
#ifndef DEBENCH_STORE_VERSIONS_H
#define DEBENCH_STORE_VERSIONS_H

#include "store/store.h"

/* The digest of an answer that stands for the current version, or else for an earlier one, and its
 * replicate. NULL if there is none. */
const char *versions_typical_answer(arena *memory, store *results, int64_t record,
                                    size_t *replicate);

/* Makes current the version that has this answer on this replicate, or an empty one if none has or
 * `answer` is NULL. Returns whether that set any results aside. */
bool versions_choose(store *results, int64_t record, size_t replicate, const char *answer);

typedef enum {
    WORK_DATASET,
    WORK_ANSWER
} work_kind;

void versions_await(store *results, int64_t task, work_kind kind, unconfirmed_work work);

/* The `replicate` and the `digest` of all that is unconfirmed, oldest first. Any answers follow one
 * that is confirmed, if there is such a one, as they must be of its version. */
sql_table versions_unconfirmed(arena *memory, store *results, int64_t record, work_kind kind);

/* Call these within a transaction. The first two end the wait, and the last deletes the tasks. */
void versions_confirm(store *results, int64_t record, work_kind kind);
void versions_stop_waiting(store *results, int64_t record, work_kind kind);
void versions_drop_unconfirmed(store *results, int64_t record, work_kind kind);

/* Two stores hold one version if they agree on the first replicate, which every shard answers. */
typedef enum {
    WITNESS_UNNEEDED, /* no answers, other than those that wait */
    WITNESS_ANSWERED,
    WITNESS_FAILED,
    WITNESS_UNKNOWN
} witness_state;

typedef struct {
    witness_state state;
    stored_answer answer; /* if it was answered */
    bool is_confirmed;    /* if not, that answer can show two versions, but never one */
    bool has_waiting;     /* some task waits */
} version_witness;

version_witness versions_witness(arena *memory, const store *results, int64_t record);

#endif
