#include "store/functions/math_functions.h"

#include "base/value.h"

#include <math.h>

/* One of the two is set. NaN becomes NULL. */
typedef struct {
    const char *name;
    double (*of_one)(double x);
    double (*of_two)(double x, double y);
    bool keeps_integers;
} math_function;

static double natural_log(double x)
{
    return x > 0 ? log(x) : NOT_AVAILABLE;
}

static double decimal_log(double x)
{
    return x > 0 ? log10(x) : NOT_AVAILABLE;
}

static double binary_log(double x)
{
    return x > 0 ? log2(x) : NOT_AVAILABLE;
}

static double log_to_base(double base, double x)
{
    return base > 1 ? natural_log(x) / log(base) : NOT_AVAILABLE;
}

static double to_degrees(double x)
{
    return x * (180 / M_PI);
}

static double to_radians(double x)
{
    return x * (M_PI / 180);
}

static bool is_number(sqlite3_value *given)
{
    const int type = sqlite3_value_numeric_type(given);
    return type == SQLITE_INTEGER || type == SQLITE_FLOAT;
}

static void call(sqlite3_context *context, int count, sqlite3_value **values)
{
    const math_function *called = sqlite3_user_data(context);
    if (!is_number(values[0]) || !is_number(values[count - 1])) {
        return;
    }
    if (called->keeps_integers && sqlite3_value_type(values[0]) == SQLITE_INTEGER) {
        sqlite3_result_value(context, values[0]);
        return;
    }
    const double x = sqlite3_value_double(values[0]);
    sqlite3_result_double(context, called->of_one
                                       ? called->of_one(x)
                                       : called->of_two(x, sqlite3_value_double(values[1])));
}

static void call_sign(sqlite3_context *context, int count, sqlite3_value **values)
{
    (void)count;
    if (is_number(values[0])) {
        const double x = sqlite3_value_double(values[0]);
        sqlite3_result_int(context, (x > 0) - (x < 0));
    }
}

static void call_pi(sqlite3_context *context, int count, sqlite3_value **values)
{
    (void)count, (void)values;
    sqlite3_result_double(context, M_PI);
}

void math_functions_add(sqlite3 *handle)
{
    static const math_function functions[] = {{"acos", .of_one = acos},
                                              {"acosh", .of_one = acosh},
                                              {"asin", .of_one = asin},
                                              {"asinh", .of_one = asinh},
                                              {"atan", .of_one = atan},
                                              {"atan2", .of_two = atan2},
                                              {"atanh", .of_one = atanh},
                                              {"ceil", .of_one = ceil, .keeps_integers = true},
                                              {"ceiling", .of_one = ceil, .keeps_integers = true},
                                              {"cos", .of_one = cos},
                                              {"cosh", .of_one = cosh},
                                              {"degrees", .of_one = to_degrees},
                                              {"exp", .of_one = exp},
                                              {"floor", .of_one = floor, .keeps_integers = true},
                                              {"ln", .of_one = natural_log},
                                              {"log", .of_one = decimal_log},
                                              {"log", .of_two = log_to_base},
                                              {"log10", .of_one = decimal_log},
                                              {"log2", .of_one = binary_log},
                                              {"mod", .of_two = fmod},
                                              {"pow", .of_two = pow},
                                              {"power", .of_two = pow},
                                              {"radians", .of_one = to_radians},
                                              {"sin", .of_one = sin},
                                              {"sinh", .of_one = sinh},
                                              {"sqrt", .of_one = sqrt},
                                              {"tan", .of_one = tan},
                                              {"tanh", .of_one = tanh},
                                              {"trunc", .of_one = trunc, .keeps_integers = true}};
    const int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS;
    for (const math_function *added = functions; added < functions + COUNT_OF(functions); added++) {
        sqlite3_create_function(handle, added->name, added->of_one ? 1 : 2, flags, (void *)added,
                                call, NULL, NULL);
    }
    sqlite3_create_function(handle, "sign", 1, flags, NULL, call_sign, NULL, NULL);
    sqlite3_create_function(handle, "pi", 0, flags, NULL, call_pi, NULL, NULL);
}
