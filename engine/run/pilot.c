#include "run/pilot.h"

#include "run/ladder.h"

static plan pilot_of(arena *memory, const plan *experiment)
{
    plan pilot = *experiment;
    pilot.name = text_format(memory, "%s (pilot)", experiment->name);
    pilot.gene_metrics = false;
    pilot.scenarios = NEW(memory, scenario, experiment->scenario_count);
    pilot.scenario_count = 0;
    for (size_t i = 0; i < experiment->scenario_count; i++) {
        scenario setup = experiment->scenarios[i];
        setup.stream_key = digest_add_text(setup.stream_key, "pilot");
        setup.replicates = experiment->precision.pilot;
        setup.keep_replicates = 0;
        pilot.scenarios[pilot.scenario_count] = setup;
        pilot.scenario_count += setup.seeks_precision;
    }
    return pilot;
}

static void set_replicates(const plan *experiment, database *db, scenario *setup)
{
    const precision_goal *goal = &experiment->precision;
    double needed = (double)goal->pilot;
    for (size_t m = 0; m < experiment->method_count; m++) {
        const estimate found = store_estimate(db, setup->name, experiment->methods[m].label,
                                              goal->metric.kind->name, goal->metric.threshold);
        if (found.replicates > 1) {
            needed =
                fmax(needed, replicates_for_precision(found, goal->metric.kind->scale, goal->mcse));
        }
    }
    /* Round, so that shards on different processors agree whatever their last bits. */
    needed = 10 * ceil(needed / 10);
    setup->replicates = (size_t)fmin(needed, (double)goal->most);
    if (needed > (double)goal->most) {
        notice("%s: %zu replicates, the most allowed; that precision needs %.0f", setup->name,
               setup->replicates, needed);
    } else {
        notice("%s: %zu replicates", setup->name, setup->replicates);
    }
}

status pilot_run(plan *experiment, store *results, problem *why)
{
    arena scratch = {0};
    status outcome = ladder_climb(&scratch, experiment, results, why);
    const plan pilot = pilot_of(&scratch, experiment);
    run_tally tally;
    if (outcome == STATUS_OK && pilot.scenario_count > 0) {
        outcome = run_plan(&pilot, results, (run_share){.shards = 1}, &tally, why);
    }
    for (size_t i = 0; outcome == STATUS_OK && i < experiment->scenario_count; i++) {
        if (experiment->scenarios[i].seeks_precision) {
            set_replicates(experiment, results->db, &experiment->scenarios[i]);
        }
    }
    arena_free(&scratch);
    return outcome;
}

void pilot_review(const plan *experiment, database *db)
{
    const precision_goal *goal = &experiment->precision;
    for (size_t i = 0; i < experiment->scenario_count; i++) {
        const scenario *setup = &experiment->scenarios[i];
        double worst = 0;
        for (size_t m = 0; setup->seeks_precision && m < experiment->method_count; m++) {
            worst = fmax(worst, store_estimate(db, setup->name, experiment->methods[m].label,
                                               goal->metric.kind->name, goal->metric.threshold)
                                    .mcse);
        }
        if (worst > goal->mcse) {
            notice("%s: the Monte Carlo error is %.2g, not %g; raise the precision's '%s'",
                   setup->name, worst, goal->mcse,
                   setup->replicates < goal->most ? "pilot" : "most");
        }
    }
}
