#include "io/cells/matrix_market.h"

#include <errno.h>
#include <string.h>
#include <zlib.h>

enum {
    BUFFER_BYTES = 1 << 18,
    LONGEST_NUMBER = 64,
    MOST_DIGITS = 15
};

typedef struct {
    const char *path;
    gzFile file;
    char *buffer;
    char *next;   /* the start of a line */
    char *whole;  /* past the last line end in the buffer */
    char *filled; /* past the last byte in it */
    size_t line;  /* the number of that at `next` */
} market_file;

typedef struct {
    double rows, columns, entries;
} market_size;

static void close_file(void *object)
{
    const market_file *opened = object;
    if (opened->file) {
        gzclose(opened->file);
    }
}

static origin here(const market_file *opened)
{
    return (origin){.file = opened->path, .line = opened->line};
}

/* Afterwards `next` is at `whole` only at the end of the file. */
static status refill(market_file *opened, problem *why)
{
    if (opened->next < opened->whole) {
        return STATUS_OK;
    }
    const size_t kept = (size_t)(opened->filled - opened->next);
    memmove(opened->buffer, opened->next, kept);
    const int got = gzread(opened->file, opened->buffer + kept, (unsigned)(BUFFER_BYTES - kept));
    int code = Z_OK;
    gzerror(opened->file, &code);
    if (code == Z_MEM_ERROR) {
        context_abandon(STATUS_NO_MEMORY);
    }
    if (got < 0 || code != Z_OK) {
        return BAD_INPUT(why, IN_FILE(opened->path), "cannot read it: %s",
                         code == Z_ERRNO ? strerror(errno)
                                         : "the gzip data is cut short or damaged");
    }
    opened->next = opened->buffer;
    opened->filled = opened->buffer + kept + got;
    if (opened->filled > opened->buffer && opened->filled < opened->buffer + BUFFER_BYTES) {
        *opened->filled++ = '\n';
    }
    opened->whole = opened->filled;
    while (opened->whole > opened->buffer && opened->whole[-1] != '\n' &&
           opened->whole[-1] != '\r') {
        opened->whole--;
    }
    return opened->whole > opened->buffer || opened->filled == opened->buffer
               ? STATUS_OK
               : BAD_INPUT(why, here(opened), "this line is too long for a Matrix Market file");
}

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t';
}

static bool ends_line(char letter)
{
    return letter == '\n' || letter == '\r';
}

static char *skip_blanks(char *next)
{
    while (is_blank(*next)) {
        next++;
    }
    return next;
}

static void skip_line(market_file *opened)
{
    while (!ends_line(*opened->next)) {
        opened->next++;
    }
    opened->line += *opened->next++ == '\n';
}

/* Such as 3.0 or 1e+05. */
static char *read_decimal(char *start, double *number)
{
    char word[LONGEST_NUMBER + 1];
    size_t length = 0;
    for (; !is_blank(start[length]) && !ends_line(start[length]); length++) {
        if (length == LONGEST_NUMBER || !start[length]) {
            return NULL;
        }
        word[length] = start[length];
    }
    word[length] = '\0';
    return text_to_number(word, number) ? start + length : NULL;
}

/* Returns what follows the number and its blanks, or NULL if there is none. */
static char *read_number(char *start, double *number)
{
    char *next = start;
    uint64_t whole = 0;
    for (; *next >= '0' && *next <= '9'; next++) {
        whole = 10 * whole + (uint64_t)(*next - '0');
    }
    *number = (double)(int64_t)whole;
    if (next == start || next - start > MOST_DIGITS || !(is_blank(*next) || ends_line(*next))) {
        next = read_decimal(start, number);
    }
    return next ? skip_blanks(next) : NULL;
}

/* Moves past the line, if it is three numbers. */
static bool read_three(market_file *opened, double numbers[3])
{
    char *next = read_number(opened->next, &numbers[0]);
    next = next ? read_number(next, &numbers[1]) : NULL;
    next = next ? read_number(next, &numbers[2]) : NULL;
    if (!next || !ends_line(*next)) {
        return false;
    }
    opened->line += *next == '\n';
    opened->next = next + 1;
    return true;
}

/* Moves to the next line that is neither empty nor a comment, or to the end. */
static status find_numbers(market_file *opened, problem *why)
{
    for (;;) {
        TRY(refill(opened, why));
        if (opened->next == opened->whole) {
            return STATUS_OK;
        }
        opened->next = skip_blanks(opened->next);
        if (!ends_line(*opened->next) && *opened->next != '%') {
            return STATUS_OK;
        }
        skip_line(opened);
    }
}

static status check_banner(arena *memory, market_file *opened, problem *why)
{
    static const char *const banners[] = {"*%%MatrixMarket*matrix*coordinate*integer*general*",
                                          "*%%MatrixMarket*matrix*coordinate*real*general*"};
    TRY(refill(opened, why));
    const char *start = opened->next;
    if (start < opened->whole) {
        skip_line(opened);
    }
    text banner = text_start(memory);
    text_add_bytes(&banner, start, (size_t)(opened->next - start));
    return text_matches_any(banner.chars, banners, COUNT_OF(banners))
               ? STATUS_OK
               : BAD_INPUT(why, IN_FILE(opened->path),
                           "it does not start as a sparse matrix of counts does, with "
                           "'%%%%MatrixMarket matrix coordinate integer general'");
}

static status start_reading(arena *memory, const char *path, market_file **started,
                            market_size *size, problem *why)
{
    market_file *opened = GUARDED(memory, market_file, close_file);
    char *buffer = NEW(memory, char, BUFFER_BYTES);
    *opened = (market_file){path, gzopen(path, "rbe"), buffer, buffer, buffer, buffer, 1};
    *started = opened;
    if (!opened->file && errno == ENOMEM) {
        context_abandon(STATUS_NO_MEMORY);
    }
    if (!opened->file) {
        return BAD_INPUT(why, IN_FILE(path), "cannot open it: %s", strerror(errno));
    }
    gzbuffer(opened->file, BUFFER_BYTES / 8);
    TRY(check_banner(memory, opened, why));
    TRY(find_numbers(opened, why));
    double numbers[3];
    if (opened->next == opened->whole || !read_three(opened, numbers) || numbers[2] < 0) {
        return BAD_INPUT(why, here(opened),
                         "here should stand the numbers of rows, columns and entries");
    }
    *size = (market_size){numbers[0], numbers[1], numbers[2]};
    return STATUS_OK;
}

static status check_size(const cell_matrix *matrix, market_size size, bool *is_turned, problem *why)
{
    const double features = (double)matrix->features;
    const double barcodes = (double)matrix->barcodes;
    *is_turned = size.rows != features;
    if (*is_turned ? size.rows != barcodes || size.columns != features : size.columns != barcodes) {
        return BAD_INPUT(why, IN_FILE(matrix->source),
                         "it states %.15g rows and %.15g columns, but the files beside it name %zu "
                         "features and %zu barcodes",
                         size.rows, size.columns, matrix->features, matrix->barcodes);
    }
    return STATUS_OK;
}

static bool is_index(double number, double most)
{
    return number >= 1 && number <= most && number == (double)(uint32_t)number;
}

/* Reads up to nine digits, and the byte after them if it is `end`. Otherwise gives NULL. */
static inline char *read_plain_number(char *next, char end, uint32_t *number)
{
    const char *start = next;
    uint32_t whole = 0;
    for (uint32_t digit; (digit = (uint32_t)*next - '0') < 10; next++) {
        whole = 10 * whole + digit;
    }
    *number = whole;
    return *next == end && (size_t)(next - start - 1) < 9 ? next + 1 : NULL;
}

/* Nearly all files have only such lines: three whole numbers, two spaces and a line feed. It stops
 * at any other, and returns how many it read. */
static size_t read_plain_lines(market_file *opened, market_size size, bool is_turned,
                               matrix_entry *batch, size_t most)
{
    const uint32_t rows = (uint32_t)size.rows;
    const uint32_t columns = (uint32_t)size.columns;
    const char *end = opened->whole;
    char *line = opened->next;
    size_t count = 0;
    while (count < most && line < end) {
        uint32_t row = 0, column = 0, reads = 0;
        char *next = read_plain_number(line, ' ', &row);
        next = next ? read_plain_number(next, ' ', &column) : NULL;
        next = next ? read_plain_number(next, '\n', &reads) : NULL;
        if (!next || --row >= rows || --column >= columns) {
            break;
        }
        batch[count++] = (matrix_entry){is_turned ? column : row, is_turned ? row : column, reads};
        line = next;
    }
    opened->next = line;
    opened->line += count;
    return count;
}

static status read_batch(market_file *opened, market_size size, bool is_turned, matrix_entry *batch,
                         size_t *count, problem *why)
{
    for (*count = 0; *count < ENTRY_BATCH; (*count)++) {
        /* It leaves room for the line that is read below. */
        *count +=
            read_plain_lines(opened, size, is_turned, batch + *count, ENTRY_BATCH - 1 - *count);
        TRY(find_numbers(opened, why));
        if (opened->next == opened->whole) {
            break;
        }
        const origin at = here(opened);
        double numbers[3];
        if (!read_three(opened, numbers)) {
            return BAD_INPUT(why, at,
                             "this line is not a row, a column and a count; is the file "
                             "cut short or damaged?");
        }
        if (!is_index(numbers[0], size.rows) || !is_index(numbers[1], size.columns)) {
            return BAD_INPUT(why, at,
                             "row %.15g, column %.15g is outside the stated %.15g rows and %.15g "
                             "columns, which count from 1",
                             numbers[0], numbers[1], size.rows, size.columns);
        }
        batch[*count] = (matrix_entry){(uint32_t)numbers[is_turned] - 1,
                                       (uint32_t)numbers[!is_turned] - 1, numbers[2]};
    }
    return STATUS_OK;
}

static status read_entries(arena *scratch, const cell_matrix *matrix, entry_sink sink, problem *why)
{
    market_file *opened = NULL;
    market_size size;
    bool is_turned = false;
    TRY(start_reading(scratch, matrix->source, &opened, &size, why));
    TRY(check_size(matrix, size, &is_turned, why));
    matrix_entry batch[ENTRY_BATCH];
    size_t seen = 0;
    for (size_t count = ENTRY_BATCH; count == ENTRY_BATCH; seen += count) {
        TRY(read_batch(opened, size, is_turned, batch, &count, why));
        TRY(sink.take(sink.context, batch, count, why));
    }
    if ((double)seen != size.entries) {
        return BAD_INPUT(why, IN_FILE(matrix->source), "it states %.15g entries, but has %zu%s",
                         size.entries, seen,
                         (double)seen < size.entries ? "; is it cut short?" : "");
    }
    return STATUS_OK;
}

static status stream(const cell_matrix *matrix, entry_sink sink, problem *why)
{
    arena scratch = {0};
    const status outcome = read_entries(&scratch, matrix, sink, why);
    arena_free(&scratch);
    return outcome;
}

status matrix_market_open(cell_matrix *matrix, problem *why)
{
    arena scratch = {0};
    market_file *opened = NULL;
    market_size size;
    bool is_turned = false;
    const status outcome = start_reading(&scratch, matrix->source, &opened, &size, why);
    arena_free(&scratch);
    matrix->stream = stream;
    return outcome == STATUS_OK ? check_size(matrix, size, &is_turned, why) : outcome;
}
