#include "reports/say.h"

#include "reports/wording.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    text words;
    const sql_table *rows;
    size_t row;
    const said_field *fields;
    bool owes_space;
} speaker;

static const char *with_commas(arena *memory, double number)
{
    const char *digits = text_format(memory, "%.0f", number);
    text grouped = text_start(memory);
    for (size_t left = strlen(digits); left > 0; left--) {
        text_add_format(&grouped, "%c%s", *digits++, left > 1 && left % 3 == 1 ? "," : "");
    }
    return grouped.chars;
}

const char *value_as(arena *memory, const sql_value *shown, const char *form)
{
    const double number = shown->type == SQL_INTEGER ? (double)shown->integer : shown->real;
    const char *plural = strchr(form, '|');
    if (shown->type != SQL_INTEGER && shown->type != SQL_REAL) {
        return shown->type == SQL_NULL ? "n/a" : shown->text;
    }
    if (plural) {
        return number == 1 ? text_format(memory, "%.*s", (int)(plural - form), form) : plural + 1;
    }
    if (text_equal(form, "%")) {
        /* Only 0 and 1 read as 0% and 100%. */
        const bool is_near_an_end =
            (number > 0 && number < 0.0995) || (number > 0.99 && number < 1);
        return is_near_an_end ? text_format(memory, "%.1f%%", fmin(100 * number, 99.9))
                              : text_format(memory, "%.0f%%", 100 * number);
    }
    if (text_equal(form, "%-")) {
        return text_format(memory, "%.0f%%", floor(100 * number));
    }
    if (*form == '%') {
        return text_format(memory, form[1] == '1' ? "%.1f%%" : "%g%%", 100 * number);
    }
    if (*form == '.' || *form == ',') {
        return *form == ',' ? with_commas(memory, number)
                            : text_format(memory, "%.*f", form[1] - '0', number);
    }
    if (shown->type == SQL_INTEGER || (fabs(number) >= 1e3 && fabs(number) < 1e9)) {
        return text_format(memory, "%.0f", number);
    }
    return text_format(memory, *form == '4' ? "%.4g" : "%g", number);
}

static bool find_field(const speaker *state, const char *name, sql_value *found)
{
    for (const said_field *given = state->fields; given && given->name; given++) {
        if (text_equal(given->name, name)) {
            *found = given->value;
            return true;
        }
    }
    const sql_table *rows = state->rows;
    const bool is_column = rows && text_find(name, rows->names, rows->columns) < rows->columns;
    const bool is_count = rows && (text_equal(name, "rows") || text_equal(name, "row"));
    if (is_column || is_count) {
        *found = is_column ? *sql_get(rows, state->row, name)
                           : sql_real((double)(name[3] ? rows->rows : state->row + 1));
    }
    return is_column || is_count;
}

static sql_value field_named(const speaker *state, const char *name)
{
    sql_value found = {0};
    const bool is_known = find_field(state, name, &found);
    ENSURE(is_known);
    found.real = found.type == SQL_INTEGER ? (double)found.integer
                 : found.type == SQL_REAL  ? found.real
                                           : NOT_AVAILABLE;
    return found;
}

static bool holds(const speaker *state, char *test)
{
    if (text_starts_with(test, "not ")) {
        return !holds(state, test + strlen("not "));
    }
    const sql_value left = field_named(state, strsep(&test, " "));
    if (!test) {
        return left.type == SQL_TEXT ? *left.text : fabs(left.real) > 0;
    }
    const char *word = test + strlen("= ");
    if (left.type == SQL_TEXT || left.type == SQL_NULL) {
        return left.type == SQL_TEXT && text_equal(left.text, word);
    }
    double right = 0;
    right = text_to_number(word, &right) ? right : field_named(state, word).real;
    return *test == '=' ? left.real == right : *test == '<' ? left.real < right : left.real > right;
}

static void add_words(speaker *state, const char *words, size_t length)
{
    text *built = &state->words;
    if (length > 0) {
        const bool is_mid_line = built->length > 0 && built->chars[built->length - 1] != '\n';
        text_add(built, state->owes_space && is_mid_line ? " " : "");
        text_add_bytes(built, words, length);
        state->owes_space = false;
    }
}

static void add_text(speaker *state, const char *words)
{
    add_words(state, words, strlen(words));
}

static const char *find_template(arena *memory, const char *name)
{
    const char *heading = text_format(memory, "\n[%s]\n", name);
    const char *found = NULL;
    for (size_t i = 0; !found; i++) {
        ENSURE(reports_wording[i].path);
        found = strstr(reports_wording[i].contents, heading);
    }
    return found + strlen(heading);
}

static const char *speak(speaker *state, const char *next, bool is_heard);

static const char *speak_each(speaker *state, const char *body, const char *manner, bool is_heard)
{
    enum {
        MOST_LISTED = 5
    };
    const size_t rows = is_heard ? state->rows->rows : 0;
    const bool is_list = text_equal(manner, " and");
    const size_t shown = is_list && rows > MOST_LISTED ? MOST_LISTED - 1 : rows;
    for (state->row = 0; state->row < shown; state->row++) {
        if (state->row > 0 && *manner) {
            state->owes_space = false;
            add_text(state, !is_list ? "; " : state->row + 1 < rows ? ", " : " and ");
        }
        speak(state, body, true);
    }
    state->row = 0;
    add_text(state,
             shown < rows ? text_format(state->words.memory, " and %zu others", rows - shown) : "");
    return speak(state, body, false);
}

/* `next` follows the tag. Returns what follows all that the tag governs. */
static const char *obey(speaker *state, char *tag, const char *next, bool is_heard)
{
    arena *memory = state->words.memory;
    if (text_starts_with(tag, "if ")) {
        const bool is_true = is_heard && holds(state, tag + strlen("if "));
        next = speak(state, next, is_true);
        if (text_starts_with(next, "{else}")) {
            next = speak(state, next + strlen("{else}"), is_heard && !is_true);
        }
        return next + strlen("{end}");
    }
    if (text_starts_with(tag, "each")) {
        return speak_each(state, next, tag + strlen("each"), is_heard) + strlen("{end}");
    }
    if (is_heard && text_starts_with(tag, "use ")) {
        speak(state, find_template(memory, tag + strlen("use ")), true);
    } else if (is_heard && text_equal(tag, "line")) {
        text_add(&state->words, state->words.length > 0 ? "\n" : "");
    } else if (is_heard) {
        const sql_value shown = field_named(state, strsep(&tag, ":"));
        add_text(state, value_as(memory, &shown, tag ? tag : ""));
    }
    return next;
}

/* Up to an {else} or {end}, or the end of the template, which it returns. */
static const char *speak(speaker *state, const char *next, bool is_heard)
{
    while (*next && !text_starts_with(next, "{else}") && !text_starts_with(next, "{end}")) {
        const char *after_space = next + strspn(next, " \n");
        if (after_space > next && after_space[-1] == '\n' &&
            (!*after_space || strchr("[#", *after_space))) {
            break;
        }
        if (after_space > next) {
            state->owes_space |= is_heard;
            next = after_space;
        } else if (*next == '{') {
            const size_t length = strcspn(next, "}");
            next = obey(state, text_format(state->words.memory, "%.*s", (int)length - 1, next + 1),
                        next + length + 1, is_heard);
        } else {
            const size_t length = strcspn(next, "{ \n");
            state->owes_space &= !is_heard || !strchr(".,;:)", *next);
            add_words(state, next, is_heard ? length : 0);
            next += length;
        }
    }
    return next;
}

const char *say(arena *memory, const char *name, const sql_table *rows, const said_field *fields)
{
    speaker state = {.words = text_start(memory), .rows = rows, .fields = fields};
    if (!rows || rows->rows > 0) {
        speak(&state, find_template(memory, name), true);
    }
    return state.words.chars;
}

const char *say_row(arena *memory, const char *name, const sql_table *rows, size_t row)
{
    const sql_table one = sql_rows(rows, row, 1);
    return say(memory, name, &one, NULL);
}
