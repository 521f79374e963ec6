#include "io/rows.h"

#include "base/little_endian.h"
#include "base/system/files.h"
#include "base/utf8.h"

#include <stdint.h>
#include <string.h>

typedef struct {
    const char *line; /* the one that is being cut */
    size_t length;
    size_t line_number;
    const char *next; /* the line after it */
    char separator;
    bool has_open_quote; /* the text ended within a quoted field */
    text unquoted;
    text fields;    /* each followed by a zero byte */
    size_t *starts; /* of each field, and of the next */
    int32_t *plain_counts;
    size_t field_count;
    size_t field_room;
    file_row current;
} scanner;

/* The length of the space, tab or no-break space that `chars` starts with, or 0. */
static size_t leading_space(const char *chars, size_t length)
{
    if (length >= 1 && (chars[0] == ' ' || chars[0] == '\t')) {
        return 1;
    }
    return length >= 2 && memcmp(chars, "\xC2\xA0", 2) == 0 ? 2 : 0;
}

static size_t trailing_space(const char *chars, size_t length)
{
    if (length >= 1 && leading_space(chars + length - 1, 1)) {
        return 1;
    }
    return length >= 2 && leading_space(chars + length - 2, 2) == 2 ? 2 : 0;
}

static void make_room_for_fields(scanner *scan)
{
    arena *memory = scan->fields.memory;
    scan->field_room = 2 * scan->field_room + 16;
    scan->starts = arena_resize(memory, scan->starts, scan->field_room + 1, sizeof(size_t));
    scan->starts[0] = 0;
    scan->plain_counts =
        arena_resize(memory, scan->plain_counts, scan->field_room, sizeof(int32_t));
    scan->current.fields =
        arena_resize(memory, scan->current.fields, scan->field_room, sizeof(char *));
}

static void add_field(scanner *scan, const char *chars, size_t length)
{
    for (size_t space; (space = leading_space(chars, length)) > 0; length -= space) {
        chars += space;
    }
    for (size_t space; (space = trailing_space(chars, length)) > 0;) {
        length -= space;
    }
    if (length == 0 && scan->separator == ' ') {
        return;
    }
    if (scan->field_count == scan->field_room) {
        make_room_for_fields(scan);
    }
    text *fields = &scan->fields;
    if (fields->length + length >= fields->capacity) {
        text_reserve(fields, length);
    }
    char *field = fields->chars + fields->length;
    for (size_t i = 0; i < length; i++) {
        field[i] = chars[i];
    }
    field[length] = '\0';
    fields->length += length + 1;
    scan->plain_counts[scan->field_count] = -1;
    scan->starts[++scan->field_count] = fields->length;
}

enum {
    WORD = 8 /* characters that are read at once, so the text has this many zeros after it */
};

static const uint64_t each_byte = 0x0101010101010101;

/* Each byte is a character less '0', the first lowest. */
static size_t count_leading_digits(uint64_t bytes)
{
    const uint64_t above_nine = (bytes | (bytes + 0x76 * each_byte)) & 0x80 * each_byte;
    return above_nine ? (size_t)__builtin_ctzll(above_nine) / 8 : WORD;
}

/* Joins the digits in twos, then in fours, then all. */
static int32_t value_of_digits(uint64_t bytes, size_t digits)
{
    const uint64_t ones = bytes << 8 * (WORD - digits);
    const uint64_t twos = (10 * ones + (ones >> 8)) & 0x00FF00FF00FF00FF;
    const uint64_t fours = (100 * twos + (twos >> 16)) & 0x0000FFFF0000FFFF;
    return (int32_t)((10000 * fours + (fours >> 32)) & UINT32_MAX);
}

/* Adds fields for as long as they are only digits, and returns where the next starts, which is past
 * the line if none does. No step depends on a count's length, as that cannot be predicted. */
static size_t add_plain_counts(scanner *scan, size_t begin)
{
    const char *const line = scan->line;
    const size_t length = scan->length;
    if (scan->fields.length + length + WORD >= scan->fields.capacity) {
        text_reserve(&scan->fields, length + WORD);
    }
    const char separator = scan->separator;
    char *const chars = scan->fields.chars;
    size_t used = scan->fields.length;
    size_t field = scan->field_count;
    while (begin < length && field < scan->field_room) {
        const uint64_t word = word_unpack(line + begin);
        const uint64_t bytes = word ^ '0' * each_byte;
        const size_t digits = count_leading_digits(bytes);
        if (digits == 0 || (line[begin + digits] != separator && begin + digits != length)) {
            break;
        }
        word_pack(chars + used, word);
        chars[used + digits] = '\0';
        used += digits + 1;
        begin += digits + 1;
        scan->plain_counts[field] = value_of_digits(bytes, digits);
        scan->starts[++field] = used;
    }
    scan->fields.length = used;
    scan->field_count = field;
    return begin;
}

/* Returns false at the end of the text. */
static bool next_line(scanner *scan)
{
    if (!*scan->next) {
        return false;
    }
    context_check();
    scan->line = scan->next;
    scan->length = strcspn(scan->line, "\r\n");
    scan->line_number++;
    const char *end = scan->line + scan->length;
    scan->next = end + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
    return true;
}

/* Where the line next has that character, or its length. */
static size_t find(const scanner *scan, size_t from, char wanted)
{
    const char *found = memchr(scan->line + from, wanted, scan->length - from);
    return found ? (size_t)(found - scan->line) : scan->length;
}

static size_t skip_blanks(const scanner *scan, size_t from)
{
    const char *c = scan->line + from;
    while ((*c == ' ' || *c == '\t') && *c != scan->separator) {
        c++;
    }
    return (size_t)(c - scan->line);
}

/* Adds the field that starts after a quote, and returns where it ends, perhaps on a later line.
 * Only a quote before a separator or a line's end closes it. Any other, or two in a row, is one
 * quote of its text. A stray quote in a comment must not swallow the next line. */
static size_t add_quoted_field(scanner *scan, size_t begin, bool is_comment)
{
    text *field = &scan->unquoted;
    field->length = 0;
    size_t end = 0;
    for (bool is_closed = false; !is_closed;) {
        end = find(scan, begin, '"');
        text_add_bytes(field, scan->line + begin, end - begin);
        if (end == scan->length) {
            text_add(field, "\n");
            is_closed = is_comment || !next_line(scan);
            scan->has_open_quote = is_closed && !is_comment;
            begin = 0;
            continue;
        }
        begin = end + 1 + (scan->line[end + 1] == '"');
        end = skip_blanks(scan, end + 1);
        is_closed = end == scan->length || scan->line[end] == scan->separator;
        text_add_bytes(field, "\"", !is_closed);
    }
    add_field(scan, field->chars, field->length);
    return end;
}

static void cut_row(scanner *scan, bool is_comment)
{
    scan->fields.length = scan->field_count = 0;
    scan->current.at.line = scan->line_number;
    for (size_t begin = 0, end; begin <= scan->length; begin = add_plain_counts(scan, end + 1)) {
        begin = skip_blanks(scan, begin);
        if (scan->line[begin] == '"') {
            end = add_quoted_field(scan, begin + 1, is_comment);
        } else {
            end = find(scan, begin, scan->separator);
            add_field(scan, scan->line + begin, end - begin);
        }
    }
}

static void scanner_open(scanner *scan, arena *memory, const char *path, const char *contents,
                         char separator)
{
    *scan = (scanner){.next = contents,
                      .separator = separator,
                      .unquoted = text_start(memory),
                      .fields = text_start(memory),
                      .current = {.at.file = path, .decimal_commas = separator == ';'}};
}

static void index_fields(scanner *scan)
{
    file_row *current = &scan->current;
    size_t count = 0;
    size_t filled = 0;
    for (size_t i = 0; i < scan->field_count; i++) {
        current->fields[i] = scan->fields.chars + scan->starts[i];
        if (*current->fields[i]) {
            count = i + 1;
            filled++;
        }
    }
    current->plain_counts = scan->plain_counts;
    current->count = count;
    current->filled = filled;
    current->ends_empty = current->count < scan->field_count;
}

static bool is_comment_mark(char first)
{
    return first == '#' || first == '!' || first == '`';
}

/* Moves to the next row that has any text. */
static bool scanner_advance(scanner *scan, bool skip_comments)
{
    while (next_line(scan)) {
        const bool is_comment = is_comment_mark(scan->line[0]);
        if (skip_comments && is_comment) {
            continue;
        }
        cut_row(scan, is_comment);
        index_fields(scan);
        if (scan->current.filled > 0 && !scan->has_open_quote) {
            return true;
        }
    }
    return false;
}

typedef struct {
    char separator;
    size_t agreeing; /* the most rows that it splits into one number of fields */
    size_t rows;
    size_t width; /* the most fields filled in any of those rows */
} dialect;

static dialect try_separator(arena *memory, const char *contents, char separator)
{
    enum {
        SAMPLED_ROWS = 50
    };
    size_t fields[SAMPLED_ROWS];
    size_t filled[SAMPLED_ROWS];
    dialect found = {.separator = separator, .width = 1};
    scanner scan;
    scanner_open(&scan, memory, NULL, contents, separator);
    for (; found.rows < SAMPLED_ROWS && scanner_advance(&scan, true); found.rows++) {
        fields[found.rows] = scan.field_count;
        filled[found.rows] = scan.current.filled;
    }
    for (size_t i = 0; i < found.rows; i++) {
        size_t agreeing = 0;
        size_t width = 0;
        for (size_t j = 0; j < found.rows; j++) {
            agreeing += fields[j] == fields[i];
            width = fields[j] == fields[i] && filled[j] > width ? filled[j] : width;
        }
        if (fields[i] > 1 && agreeing >= found.agreeing) {
            found.agreeing = agreeing;
            found.width = width;
        }
    }
    return found;
}

/* The separator that splits the first rows most evenly. Names may hold spaces, so those count only
 * when nothing else splits the rows. */
static dialect find_dialect(arena *memory, const char *contents)
{
    dialect best = try_separator(memory, contents, '\t');
    for (const char *other = ";, "; *other; other++) {
        const dialect tried = try_separator(memory, contents, *other);
        if (tried.agreeing > best.agreeing && (*other != ' ' || 3 * best.agreeing < best.rows)) {
            best = tried;
        }
    }
    return 3 * best.agreeing < best.rows ? (dialect){.separator = '\t', .width = 1} : best;
}

static status refuse_other_formats(const char *path, const text *contents, problem *why)
{
    if (text_starts_with(contents->chars, "PK\x03\x04") ||
        text_starts_with(contents->chars, "\xD0\xCF\x11\xE0")) {
        return BAD_INPUT(why, IN_FILE(path),
                         "this is a workbook or a zip archive; save the sheet as 'CSV UTF-8'");
    }
    if (strlen(contents->chars) != contents->length) {
        return BAD_INPUT(why, IN_FILE(path),
                         "this is UTF-16 or binary, not UTF-8 text; save it as 'CSV UTF-8'");
    }
    return STATUS_OK;
}

/* A row that outlasts the scanner's next move. Its fields lie one after another. */
static file_row row_copy(arena *memory, const file_row *current)
{
    const char *start = current->fields[0];
    const char *last = current->fields[current->count - 1];
    char *chars = COPY(memory, char, start, (size_t)(last - start) + strlen(last) + 1);
    file_row kept = *current;
    kept.plain_counts = NULL;
    kept.fields = NEW(memory, char *, kept.count);
    for (size_t i = 0; i < kept.count; i++) {
        kept.fields[i] = chars + (current->fields[i] - start);
    }
    return kept;
}

static status check_quotes(const scanner *scan, problem *why)
{
    return scan->has_open_quote
               ? BAD_INPUT(why, scan->current.at, "a quote opens here and never closes")
               : STATUS_OK;
}

/* Opens the scanner, in `scratch`, and copies rows until `wanted` of them are no comments. */
static status read_top(arena *memory, arena *scratch, const char *path, size_t wanted,
                       scanner *scan, row_list *top, problem *why)
{
    text contents;
    TRY(file_read(scratch, path, &contents, why));
    TRY(refuse_other_formats(path, &contents, why));
    text_add_bytes(&contents, (const char[WORD]){0}, WORD);
    const char *start = contents.chars + (text_starts_with(contents.chars, "\xEF\xBB\xBF") ? 3 : 0);
    const dialect found = find_dialect(scratch, start);
    scanner_open(scan, scratch, path, start, found.separator);
    *top = (row_list){.width = found.width};
    while (wanted > 0 && scanner_advance(scan, false)) {
        APPEND(memory, file_row, top->rows, top->count, row_copy(memory, &scan->current));
        wanted -= !row_is_comment(&scan->current);
    }
    TRY(check_quotes(scan, why));
    return top->count > 0 ? STATUS_OK : BAD_INPUT(why, IN_FILE(path), "the file has no rows");
}

status rows_read(arena *memory, const char *path, row_list *all, problem *why)
{
    if (table_held(path)) {
        return rows_of_table(memory, table_held(path), true, all, why);
    }
    arena scratch = {0};
    scanner scan = {0};
    const status outcome = read_top(memory, &scratch, path, SIZE_MAX, &scan, all, why);
    arena_free(&scratch);
    return outcome;
}

static status visit_rows(scanner *scan, const row_list *top, row_visitor visitor, problem *why)
{
    size_t first = 0;
    TRY(visitor.start(visitor.context, top, &first, why));
    for (size_t i = first; i < top->count; i++) {
        TRY(visitor.visit(visitor.context, &top->rows[i], why));
    }
    while (scanner_advance(scan, false)) {
        TRY(visitor.visit(visitor.context, &scan->current, why));
    }
    return check_quotes(scan, why);
}

status rows_stream(arena *memory, const char *path, row_visitor visitor, problem *why)
{
    arena scratch = {0};
    scanner scan = {0};
    row_list top;
    status outcome = read_top(memory, &scratch, path, TOP_ROWS, &scan, &top, why);
    if (outcome == STATUS_OK) {
        outcome = visit_rows(&scan, &top, visitor, why);
    }
    arena_free(&scratch);
    return outcome;
}

bool row_is_comment(const file_row *current)
{
    return is_comment_mark(current->fields[0][0]);
}

bool row_has_number(const file_row *current)
{
    double number = 0;
    for (size_t i = 1; i < current->count; i++) {
        if (field_to_number(current->fields[i], current->decimal_commas, &number)) {
            return true;
        }
    }
    return false;
}

/* A title fills few of the table's fields, but so may a row that ends in a number. */
static bool is_title(const file_row *current, size_t width)
{
    const size_t filled = current->filled;
    if (current->count >= width && *current->fields[0] && row_has_number(current)) {
        return false;
    }
    return filled < width && (filled == 1 || (filled <= 3 && filled + 1 < width));
}

size_t rows_skip_titles(const row_list *list, size_t from)
{
    while (from < list->count &&
           (row_is_comment(&list->rows[from]) || is_title(&list->rows[from], list->width))) {
        from++;
    }
    return from;
}

file_row row_uncommented(arena *memory, const file_row *current, size_t width)
{
    file_row bare = *current;
    if (row_is_comment(current)) {
        bare.plain_counts = NULL;
        bare.fields = COPY(memory, char *, current->fields, current->count);
        bare.fields[0] += strspn(bare.fields[0], "#! ");
        if (!*bare.fields[0] && bare.count > width && bare.count > 1) {
            bare.fields++;
            bare.count--;
        }
    }
    return bare;
}

bool rows_are_numbered(const file_row *rows, size_t count)
{
    double first = 0;
    for (size_t i = 0; i < count; i++) {
        double number = 0;
        if (!text_to_number(rows[i].fields[0], &number)) {
            return false;
        }
        first = i == 0 ? number : first;
        if (number != first + (double)i) {
            return false;
        }
    }
    return count > 0 && (first == 0 || first == 1);
}

const char *row_field(const file_row *current, size_t column)
{
    return column < current->count ? current->fields[column] : "";
}

status field_check_encoding(arena *memory, const char *field, origin at, problem *why)
{
    return utf8_is_valid(field)
               ? STATUS_OK
               : BAD_INPUT(why, at, "'%s' is not UTF-8 text; save the file as 'CSV UTF-8'",
                           utf8_repair(memory, field));
}
