#include "simulators/common/distribution.h"

#include <gsl/gsl_randist.h>
#include <stdlib.h>
#include <string.h>

struct distribution_family {
    const char *name;
    const char *usage;
    double (*draw)(const gsl_rng *random, double first, double second);
    bool first_is_positive;
    bool is_between; /* the arguments are its bounds; otherwise it takes any positive value */
};

static double draw_gamma(const gsl_rng *random, double shape, double rate)
{
    return gsl_ran_gamma(random, shape, 1 / rate);
}

static double draw_log_uniform(const gsl_rng *random, double low, double high)
{
    return exp(gsl_ran_flat(random, log(low), log(high)));
}

static double draw_inverse_chi_square(const gsl_rng *random, double df, double scale)
{
    return df * scale / gsl_ran_chisq(random, df);
}

static const distribution_family families[] = {
    {"lognormal", "lognormal(mean of log, sd of log > 0)", gsl_ran_lognormal, false, false},
    {"gamma", "gamma(shape > 0, rate > 0)", draw_gamma, true, false},
    {"inverse-chi-square", "inverse-chi-square(df > 0, scale > 0)", draw_inverse_chi_square, true,
     false},
    {"uniform", "uniform(low, high > low)", gsl_ran_flat, false, true},
    {"loguniform", "loguniform(low > 0, high > low)", draw_log_uniform, true, true}};

/* Reads a number that is followed by `mark`; otherwise consumes nothing. */
static bool take_number(const char **next, char mark, double *number)
{
    char *end = NULL;
    const double read = strtod(*next, &end);
    const char *after = end + strspn(end, " ");
    if (end == *next || *after != mark || !isfinite(read)) {
        return false;
    }
    *number = read;
    *next = after + 1 + strspn(after + 1, " ");
    return true;
}

static status read_family(arena *memory, const value *written, const char *owner,
                          distribution *parsed, problem *why)
{
    const char *next = written->text;
    take_number(&next, '+', &parsed->shift);
    take_number(&next, '*', &parsed->factor);
    const size_t length = strcspn(next, " (");
    const char *name = text_format(memory, "%.*s", (int)length, next);
    const char *names[COUNT_OF(families)];
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        names[i] = families[i].name;
        parsed->family = text_equal_ignoring_case(name, names[i]) ? &families[i] : parsed->family;
    }
    if (!parsed->family) {
        return BAD_INPUT(why, written->at, "%s must be a number or a distribution, not '%s'; %s",
                         owner, written->text, text_suggest(memory, name, names, COUNT_OF(names)));
    }
    next += length + strspn(next + length, " ");
    const bool is_complete = *next++ == '(' && take_number(&next, ',', &parsed->first) &&
                             take_number(&next, ')', &parsed->second) && !*next;
    if (!is_complete || (parsed->family->first_is_positive && parsed->first <= 0) ||
        parsed->second <= (parsed->family->is_between ? parsed->first : 0) || parsed->factor == 0) {
        return BAD_INPUT(why, written->at, "cannot read '%s' as %s%s", written->text,
                         parsed->family->usage,
                         strchr(written->text, ')') ? "" : "; inside [ ] or { }, put it in quotes");
    }
    return STATUS_OK;
}

status distribution_parse(arena *memory, const value *written, parameter_range range,
                          distribution *parsed, problem *why)
{
    *parsed = (distribution){.factor = 1};
    double ends[2] = {0, 0};
    if (!text_to_number(written->text, &parsed->shift)) {
        parsed->shift = 0;
        TRY(read_family(memory, written, range.name, parsed, why));
        ends[0] = parsed->factor * (parsed->family->is_between ? parsed->first : 0);
        ends[1] = parsed->factor * (parsed->family->is_between ? parsed->second : HUGE_VAL);
    }
    /* A positive family never reaches its lower end. */
    const bool is_open = parsed->family && !parsed->family->is_between;
    const double lowest = parsed->shift + fmin(ends[0], ends[1]);
    const double highest = parsed->shift + fmax(ends[0], ends[1]);
    if (range.least == 0 ? lowest < 0 || (lowest == 0 && !is_open) : lowest < range.least) {
        return BAD_INPUT(why, written->at, "%s must be %s %g, but '%s' can be %g", range.name,
                         range.least == 0 ? "above" : "at least", range.least, written->text,
                         lowest);
    }
    if (highest > range.most) {
        return BAD_INPUT(why, written->at, "%s must be at most %g, but '%s' can be more",
                         range.name, range.most, written->text);
    }
    return STATUS_OK;
}

bool distribution_is_uniform(const distribution *law)
{
    return law->family && law->family->draw == gsl_ran_flat && law->shift == 0 && law->factor == 1;
}

double distribution_draw(const distribution *law, gsl_rng *random)
{
    return law->shift +
           (law->family ? law->factor * law->family->draw(random, law->first, law->second) : 0);
}
