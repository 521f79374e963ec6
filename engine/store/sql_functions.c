#include "store/sql_functions.h"

#include <string.h>

#include "metrics/monte_carlo.h"
#include "numeric/distributions/special.h"
#include "numeric/poisson_tweedie/pt_likelihood.h"
#include "store/functions/enrich_function.h"
#include "store/functions/math_functions.h"

enum {
    MOST_ARGUMENTS = 4
};

/* Each gives NaN, and so NULL, outside its domain. */
typedef struct {
    const char *name;
    int arguments;
    double (*evaluate)(const double *x);
} function;

static double call_normal_quantile(const double *x)
{
    return x[0] > 0 && x[0] < 1 ? normal_quantile(x[0]) : NOT_AVAILABLE;
}

static double call_normal_upper(const double *x)
{
    return 0.5 * erfc(x[0] * M_SQRT1_2);
}

static double call_chi_square_upper(const double *x)
{
    return x[1] > 0 ? chi_square_upper(x[0], x[1]) : NOT_AVAILABLE;
}

static double call_fisher_upper(const double *x)
{
    for (size_t i = 0; i < 4; i++) {
        if (x[i] < 0 || x[i] != floor(x[i]) || x[i] > 1e9) {
            return NOT_AVAILABLE;
        }
    }
    return hypergeometric_upper(x[0], x[0] + x[1], x[2] + x[3], x[0] + x[2]);
}

static double call_pt_cdf(const double *x)
{
    enum {
        BATCH = 512
    };
    const pt_law law = pt_law_from_dispersion(x[1], fmax(x[2], 1 + 1e-9), x[3]);
    if (x[0] > 1e7 || !(x[1] > 0 && x[1] < 1e15) || !(x[2] >= 1 && x[2] < 1e15) ||
        x[3] < PT_LEAST_SHAPE || x[3] > PT_MOST_SHAPE) {
        return NOT_AVAILABLE;
    }
    /* Past the first counts the probabilities are smooth, so one stands for its neighbours. */
    const long stride = 1 + (long)(fmin(fmax(x[0], 0), sqrt(x[1] * x[2])) / (double)BATCH) * 2;
    const long last = (long)floor(fmax(x[0], -1));
    double sum = 0;
    for (long k = 0; k <= last;) {
        const long width = k < BATCH || k + stride > last ? 1 : stride;
        const long middle = k + width / 2;
        sum += (double)width * exp(pt_log_probability(simd_active(), law, (double)middle));
        k += width;
    }
    return fmin(sum, 1);
}

static void call(sqlite3_context *context, int count, sqlite3_value **values)
{
    const function *called = sqlite3_user_data(context);
    double x[MOST_ARGUMENTS] = {0};
    for (int i = 0; i < count; i++) {
        const int type = sqlite3_value_numeric_type(values[i]);
        if (type != SQLITE_INTEGER && type != SQLITE_FLOAT) {
            return;
        }
        x[i] = sqlite3_value_double(values[i]);
    }
    sqlite3_result_double(context, called->evaluate(x));
}

static void call_rate_verdict(sqlite3_context *context, int count, sqlite3_value **values)
{
    (void)count;
    const double *verdict_limit = sqlite3_user_data(context);
    const estimate rate = {sqlite3_value_double(values[0]), sqlite3_value_double(values[1]),
                           sqlite3_value_double(values[2])};
    const double limit = *verdict_limit * sqlite3_value_double(values[3]);
    if (sqlite3_value_type(values[0]) != SQLITE_NULL && rate.mean >= 0 && rate.mean <= 1 &&
        rate.replicates >= (rate.mcse > 0 ? 2 : 1) && limit > 0) {
        sqlite3_result_text(context, verdict_word(judge_rate(rate, limit)), -1, SQLITE_STATIC);
    }
}

typedef struct {
    double count, mean_x, mean_y, xx, xy, yy;
} paired_moments;

static void add_pair(sqlite3_context *context, int count, sqlite3_value **values)
{
    (void)count;
    paired_moments *so_far = sqlite3_aggregate_context(context, sizeof *so_far);
    if (!so_far || sqlite3_value_type(values[0]) == SQLITE_NULL ||
        sqlite3_value_type(values[1]) == SQLITE_NULL) {
        return;
    }
    const double x = sqlite3_value_double(values[0]) - so_far->mean_x;
    const double y = sqlite3_value_double(values[1]) - so_far->mean_y;
    const double share = 1 / ++so_far->count;
    so_far->mean_x += share * x;
    so_far->mean_y += share * y;
    so_far->xx += (1 - share) * x * x;
    so_far->xy += (1 - share) * x * y;
    so_far->yy += (1 - share) * y * y;
}

static void finish_correlation(sqlite3_context *context)
{
    const paired_moments *all = sqlite3_aggregate_context(context, 0);
    if (all) {
        sqlite3_result_double(context, all->xy / sqrt(all->xx * all->yy));
    }
}

/* So that notes which differ only in their numbers can be gathered. */
static void call_without_numbers(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    sqlite3_str *kept = sqlite3_str_new(NULL);
    for (const char *c = (const char *)sqlite3_value_text(arguments[0]); c && *c; c++) {
        sqlite3_str_appendchar(kept, !strchr("0123456789.-", *c), *c);
    }
    if (sqlite3_str_errcode(kept) == SQLITE_NOMEM) {
        sqlite3_free(sqlite3_str_finish(kept));
        sqlite3_result_error_nomem(context);
    } else {
        sqlite3_result_text(context, sqlite3_str_finish(kept), -1, sqlite3_free);
    }
}

void sql_functions_add(sqlite3 *handle, const double *verdict_limit)
{
    static const function functions[] = {{"normal_quantile", 1, call_normal_quantile},
                                         {"normal_upper", 1, call_normal_upper},
                                         {"chi_square_upper", 2, call_chi_square_upper},
                                         {"fisher_upper", 4, call_fisher_upper},
                                         {"pt_cdf", 4, call_pt_cdf}};
    const int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
    for (const function *added = functions; added < functions + COUNT_OF(functions); added++) {
        sqlite3_create_function(handle, added->name, added->arguments, flags, (void *)added, call,
                                NULL, NULL);
    }
    sqlite3_create_function(handle, "rate_verdict", 4, flags, (void *)verdict_limit,
                            call_rate_verdict, NULL, NULL);
    sqlite3_create_function(handle, "without_numbers", 1, flags, NULL, call_without_numbers, NULL,
                            NULL);
    sqlite3_create_function(handle, "corr", 2, flags, NULL, NULL, add_pair, finish_correlation);
    math_functions_add(handle);
    enrich_function_add(handle);
}
