#include "io/tsv.h"

#include "base/little_endian.h"
#include "base/text.h"
#include "data/identifiers.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

void tsv_write_text(FILE *file, const char *field)
{
    const bool is_quoted = strpbrk(field, "\t\r\n\"");
    if (is_quoted) {
        putc_unlocked('"', file);
    }
    for (const char *c = field; *c; c++) {
        if (*c == '"') {
            putc_unlocked('"', file);
        }
        putc_unlocked(*c, file);
    }
    if (is_quoted) {
        putc_unlocked('"', file);
    }
}

void tsv_write_for_people(FILE *file, const char *field)
{
    double number = 0;
    const bool is_formula =
        field[0] && field[1] && strchr(FORMULA_MARKS, field[0]) && !text_to_number(field, &number);
    if (!is_formula) {
        tsv_write_text(file, field);
        return;
    }
    arena scratch = {0};
    tsv_write_text(file, text_format(&scratch, "'%s", field));
    arena_free(&scratch);
}

enum {
    SIGNIFICANT = 10,
    NUMBER_ROOM = 32 /* for a tab, the longest number and what is written past it */
};

static const double powers_of_ten[] = {1,   1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7, 1e8,
                                       1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16};

/* Like the other writers here, returns the end of what it wrote. */
static char *put_whole(char *to, double size)
{
    size_t length = 1;
    while (size >= powers_of_ten[length]) {
        length++;
    }
    uint64_t digits = (uint64_t)size;
    for (size_t i = length; i-- > 0; digits /= 10) {
        to[i] = (char)('0' + digits % 10);
    }
    return to + length;
}

/* How many decimals show ten digits of a size from 1e-4 up to 1e9. Its binary exponent leaves two
 * choices, as log10(2) is about 1233/4096. */
static int count_decimals(double size)
{
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    const int exponent = (int)(bits >> 52) - 1022;
    const int fewest = 13 - (exponent * 1233 + 4 * 4096) / 4096;
    return fewest + (size * powers_of_ten[fewest] < 1e9);
}

/* A size as ten digits, of which the last `decimals` follow the point. */
typedef struct {
    uint64_t digits; /* 0 for a size that is out of range */
    int decimals;
} rounded;

static rounded round_size(double size)
{
    if (!(size >= 1e-4 && size < 1e9)) {
        return (rounded){0};
    }
    const int decimals = count_decimals(size);
    const uint64_t digits = (uint64_t)llrint(size * powers_of_ten[decimals]);
    return digits == 10000000000 ? (rounded){digits / 10, decimals - 1}
                                 : (rounded){digits, decimals};
}

/* The eight digits of a number under 1e8, one in each byte, the first lowest. Each step halves the
 * groups of digits, dividing by multiplying. */
static uint64_t spread_digits(uint32_t number)
{
    const uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    const uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007F;
    const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000F;
    return tens | (twos - 10 * tens) << 8;
}

static void put_word(char *to, uint64_t digits)
{
    word_pack(to, digits | 0x3030303030303030);
}

/* The digits stay in registers, as reading back parts of what was just written stalls. */
static char *put_rounded(char *to, rounded size)
{
    const uint64_t head = spread_digits((uint32_t)(size.digits / 100));
    const uint64_t last_two = size.digits % 100;
    const uint64_t tail = last_two / 10 | last_two % 10 << 8;
    const int used = tail ? 9 + (tail > 9) : 8 - __builtin_clzll(head) / 8;
    const int whole = SIGNIFICANT - size.decimals;
    if (whole <= 0) {
        put_word(to, 0);
        to[1] = '.';
        char *first = to + 2 - whole;
        put_word(first, head);
        put_word(first + 8, tail);
        return first + used;
    }
    put_word(to, head);
    put_word(to + 8, tail);
    if (used <= whole) {
        return to + whole;
    }
    to[whole] = '.';
    if (whole < 8) {
        put_word(to + whole + 1, head >> 8 * whole);
        put_word(to + 9, tail);
    } else {
        put_word(to + whole + 1, tail >> 8 * (whole - 8));
    }
    return to + used + 1;
}

/* As %.10g writes a size under 1e-4, such as a p-value. Returns NULL where the rounding is in
 * doubt. */
static char *put_tiny(char *to, double size)
{
    if (!(size > 1e-290 && size < 9.9e-5)) {
        return NULL;
    }
    const double exponent = -floor(log10(size));
    const double scaled = size * pow(10, exponent + (double)SIGNIFICANT - 1);
    const double digits = rint(scaled);
    if (digits <= 1e9 || digits >= 1e10 || fabs(scaled - digits) > 0.499) {
        return NULL;
    }
    to = put_rounded(to, (rounded){(uint64_t)digits, SIGNIFICANT - 1});
    return put_whole(stpcpy(to, exponent < 10 ? "e-0" : "e-"), exponent);
}

/* printf would take longer over a table than most methods do, so it gets only the rare numbers. */
static char *put_number(char *to, double number, rounded shown)
{
    if (!isfinite(number)) {
        return stpcpy(to, isnan(number) ? "NA" : number > 0 ? "Inf" : "-Inf");
    }
    const double size = fabs(number);
    const bool is_whole = size < 0x1p53 && size == (double)(int64_t)size;
    *to = '-';
    to += number < 0;
    char *end = is_whole       ? put_whole(to, size)
                : shown.digits ? put_rounded(to, shown)
                               : put_tiny(to, size);
    return end ? end : to + snprintf(to, NUMBER_ROOM - 2, "%.10g", size);
}

void tsv_write_next_numbers(FILE *file, const double *numbers, size_t count)
{
    enum {
        BATCH = 16
    };
    char fields[BATCH * NUMBER_ROOM];
    for (size_t first = 0; first < count; first += BATCH) {
        const size_t used = count - first < BATCH ? count - first : BATCH;
        /* A pass of its own, so that the processor works on several numbers at once. */
        rounded shown[BATCH];
        for (size_t i = 0; i < used; i++) {
            shown[i] = round_size(fabs(numbers[first + i]));
        }
        char *end = fields;
        for (size_t i = 0; i < used; i++) {
            *end = '\t';
            end = put_number(end + 1, numbers[first + i], shown[i]);
        }
        fwrite(fields, 1, (size_t)(end - fields), file);
    }
}

void tsv_write_next_number(FILE *file, double number)
{
    tsv_write_next_numbers(file, &number, 1);
}

void tsv_write_row(FILE *file, const char *const *fields, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tsv_write_text(file, fields[i]);
        fputc(i + 1 < count ? '\t' : '\n', file);
    }
}

void tsv_write_wholes(FILE *file, const double *numbers, size_t count, char separator)
{
    for (size_t i = 0; i < count; i++) {
        char digits[NUMBER_ROOM];
        const char *end = put_whole(digits, numbers[i]);
        for (const char *digit = digits; digit < end; digit++) {
            putc_unlocked(*digit, file);
        }
        putc_unlocked(i + 1 < count ? separator : '\n', file);
    }
}

void tsv_write_table(FILE *file, const debench_table *table,
                     void (*write_text)(FILE *file, const char *field))
{
    arena scratch = {0};
    double *numbers = NEW(&scratch, double, table->column_count);
    for (size_t i = 0; i < table->column_count; i++) {
        write_text(file, table->columns[i].name);
        fputc(i + 1 < table->column_count ? '\t' : '\n', file);
    }
    for (size_t line = 0; line < table->rows; line++) {
        write_text(file, table->columns->texts[line]);
        size_t waiting = 0;
        for (size_t i = 1; i < table->column_count; i++) {
            const debench_column *column = &table->columns[i];
            if (column->numbers) {
                numbers[waiting++] = column->numbers[line];
            } else {
                tsv_write_next_numbers(file, numbers, waiting);
                waiting = 0;
                putc_unlocked('\t', file);
                write_text(file, column->texts[line] ? column->texts[line] : "NA");
            }
        }
        tsv_write_next_numbers(file, numbers, waiting);
        putc_unlocked('\n', file);
    }
    arena_free(&scratch);
}
