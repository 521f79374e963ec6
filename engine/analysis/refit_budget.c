#include "analysis/refit_budget.h"

static size_t within(double wanted, double least, double most)
{
    return (size_t)fmin(fmax(wanted, least), most);
}

refit_budget refit_budget_for(const method *chosen, const workspace *shared)
{
    /* What each of the two checks may spend: 40 runs of voom on 20,000 genes by 100 samples. */
    const double allowance = 8e7;
    const design *model = shared->model;
    const double samples = (double)model->samples;
    const double slopes = (double)model->blocked.slopes;
    const double solving =
        (model->blocked.crossed ? slopes : (double)model->blocked.patterns) * slopes * slopes / 100;
    const double for_subjects = model->subjects ? 5 : 1;
    const double fitting = (double)shared->counts.genes * (samples + solving) *
                           (chosen->cost > 0 ? chosen->cost : 2) * for_subjects;
    const double building = 2 * samples * (double)model->columns;
    const double runs = allowance / (fitting + building);
    /* Shuffles make room for samples, so that the cost stays about linear in them. */
    const size_t reduced_runs = within(runs, 5, fmin(samples, 40));
    return (refit_budget){.shuffles = within(runs, 5, fmin(39, 64 - (double)reduced_runs)),
                          .reduced_runs = reduced_runs};
}
