#include "search/search.h"

#include "search/hunt.h"

static status search_all(arena *memory, hunt common)
{
    database_script(
        common.results->db,
        "DELETE FROM search_failures; DELETE FROM search_onsets; DELETE FROM search_efforts");
    for (size_t m = 0; m < common.experiment->method_count; m++) {
        size_t count = 0;
        quarry *quarries = quarries_of(memory, common.experiment, m, &count);
        hunt state = common;
        if (count == 0) {
            notice("%s is not searched, as it has no check", common.experiment->methods[m].label);
        }
        TRY(count > 0 ? hunt_explore(&state, quarries, count) : STATUS_OK);
    }
    database_run(common.results->db, "INSERT INTO search_ended VALUES (?, ?)",
                 BIND(sql_size(common.share.shard + 1), sql_size(common.share.shards)));
    return database_check(common.results->db, common.why);
}

status search_run(plan *experiment, store *results, run_share share, problem *why)
{
    arena memory = {0};
    prober *probes = prober_new(&memory, experiment, results);
    const status outcome = search_all(&memory, (hunt){.memory = &memory,
                                                      .experiment = experiment,
                                                      .results = results,
                                                      .probes = probes,
                                                      .share = share,
                                                      .why = why});
    const bool must_restart = prober_found_change(probes);
    prober_close(probes);
    arena_free(&memory);
    context_progress(0, 0);
    if (must_restart) {
        notice("%s", why->message);
        return search_run(experiment, results, share, why);
    }
    return outcome;
}
