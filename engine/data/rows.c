#include "data/rows.h"

#include "base/files.h"

#include <csv.h>
#include <string.h>

typedef struct {
    struct csv_parser parser;
    const char *next; /* the text not yet parsed */
    char separator;
    size_t line;
    bool row_ended;
    text cells; /* each followed by a zero byte */
    size_t cell_count;
    size_t cell_room;
    size_t filled;
    row current;
} scanner;

/* The length of the space, tab or no-break space that `chars` starts with, or 0. */
static size_t leading_space(const char *chars, size_t length)
{
    if (length >= 1 && (chars[0] == ' ' || chars[0] == '\t')) {
        return 1;
    }
    return length >= 2 && memcmp(chars, "\xC2\xA0", 2) == 0 ? 2 : 0;
}

static void take_cell(void *bytes, size_t length, void *context)
{
    scanner *scan = context;
    const char *chars = bytes;
    for (size_t space; (space = leading_space(chars, length)) > 0; length -= space) {
        chars += space;
    }
    while (length > 0 && (leading_space(chars + length - 1, 1) ||
                          (length > 1 && leading_space(chars + length - 2, 2) == 2))) {
        length -= leading_space(chars + length - 1, 1) ? 1 : 2;
    }
    if (length > 0) {
        text_add_bytes(&scan->cells, chars, length);
    }
    if (length > 0 || scan->separator != ' ') {
        text_add_bytes(&scan->cells, "", 1);
        scan->cell_count++;
    }
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    ((scanner *)context)->row_ended = true;
}

static void scanner_open(scanner *scan, arena *memory, const char *path, const char *contents,
                         char separator)
{
    *scan = (scanner){.next = contents,
                      .separator = separator,
                      .cells = text_start(memory),
                      .current = {.at.file = path, .decimal_commas = separator == ';'}};
    csv_init(&scan->parser, CSV_REPALL_NL);
    csv_set_delim(&scan->parser, (unsigned char)separator);
}

static void index_cells(scanner *scan)
{
    row *current = &scan->current;
    if (scan->cell_count > scan->cell_room) {
        scan->cell_room = scan->cell_count;
        current->cells =
            arena_resize(scan->cells.memory, current->cells, scan->cell_room, sizeof(char *));
    }
    current->count = scan->filled = 0;
    char *cell = scan->cells.chars;
    for (size_t i = 0; i < scan->cell_count; i++) {
        current->cells[i] = cell;
        if (*cell) {
            current->count = i + 1;
            scan->filled++;
        }
        cell += strlen(cell) + 1;
    }
}

/* Moves to the next row that has any text. At the end, `row_ended` is false if a quote is open. */
static bool scanner_advance(scanner *scan, bool skip_comments)
{
    scan->row_ended = true;
    while (*scan->next) {
        const char *line = scan->next;
        const size_t length = strcspn(line, "\r\n");
        scan->next += length + (line[length] != '\0');
        scan->next += line[length] == '\r' && *scan->next == '\n';
        scan->line++;
        if (scan->row_ended) {
            if (skip_comments && line[0] == '#') {
                continue;
            }
            scan->cells.length = scan->cell_count = 0;
            scan->current.at.line = scan->line;
        }
        scan->row_ended = false;
        csv_parse(&scan->parser, line, length, take_cell, end_row, scan);
        csv_parse(&scan->parser, "\n", 1, take_cell, end_row, scan);
        if (scan->row_ended) {
            index_cells(scan);
            if (scan->filled > 0) {
                return true;
            }
        }
    }
    return false;
}

typedef struct {
    char separator;
    size_t agreeing; /* the most rows that it splits into one number of cells */
    size_t rows;
    size_t width; /* the most cells filled in any of those rows */
} layout;

static layout try_separator(arena *memory, const char *contents, char separator)
{
    enum {
        SAMPLED_ROWS = 50
    };
    size_t cells[SAMPLED_ROWS];
    size_t filled[SAMPLED_ROWS];
    layout found = {.separator = separator, .width = 1};
    scanner scan;
    scanner_open(&scan, memory, NULL, contents, separator);
    for (; found.rows < SAMPLED_ROWS && scanner_advance(&scan, true); found.rows++) {
        cells[found.rows] = scan.cell_count;
        filled[found.rows] = scan.filled;
    }
    csv_free(&scan.parser);
    for (size_t i = 0; i < found.rows; i++) {
        size_t agreeing = 0;
        size_t width = 0;
        for (size_t j = 0; j < found.rows; j++) {
            agreeing += cells[j] == cells[i];
            width = cells[j] == cells[i] && filled[j] > width ? filled[j] : width;
        }
        if (cells[i] > 1 && agreeing >= found.agreeing) {
            found.agreeing = agreeing;
            found.width = width;
        }
    }
    return found;
}

/* The separator that splits the first rows most evenly. Names may hold spaces, so those count only
 * when nothing else splits the rows. */
static layout find_layout(arena *memory, const char *contents)
{
    layout best = try_separator(memory, contents, '\t');
    for (const char *other = ";, "; *other; other++) {
        const layout tried = try_separator(memory, contents, *other);
        if (tried.agreeing > best.agreeing && (*other != ' ' || 3 * best.agreeing < best.rows)) {
            best = tried;
        }
    }
    return 3 * best.agreeing < best.rows ? (layout){.separator = '\t', .width = 1} : best;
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

static bool is_title(const scanner *scan, size_t width)
{
    return scan->filled < width &&
           (scan->filled == 1 || (scan->filled <= 3 && scan->filled + 1 < width));
}

static status visit_rows(scanner *scan, size_t width, row_visitor *visit, void *context,
                         problem *why)
{
    row *current = &scan->current;
    current->is_first = true;
    while (scanner_advance(scan, current->is_first)) {
        const bool is_comment = scan->filled == 1 && current->cells[0][0] == '#';
        if (!is_comment && !(current->is_first && is_title(scan, width))) {
            TRY(visit(context, current, why));
            current->is_first = false;
        }
    }
    if (!scan->row_ended) {
        return BAD_INPUT(why, current->at, "a quote opens here and never closes");
    }
    return current->is_first ? BAD_INPUT(why, IN_FILE(current->at.file), "the file has no rows")
                             : STATUS_OK;
}

/* The line after a GCT file's version becomes a comment too. */
static void hide_gct_dimensions(char *contents)
{
    char *second = contents + strcspn(contents, "\r\n");
    second += strspn(second, "\r\n");
    if ((text_starts_with(contents, "#1.2") || text_starts_with(contents, "#1.3")) &&
        *second >= '0' && *second <= '9') {
        *second = '#';
    }
}

status rows_read(const char *path, row_visitor *visit, void *context, problem *why)
{
    arena scratch = {0};
    text contents;
    status outcome = file_read(&scratch, path, &contents, why);
    if (outcome == STATUS_OK) {
        outcome = refuse_other_formats(path, &contents, why);
    }
    if (outcome == STATUS_OK) {
        char *start = contents.chars + (text_starts_with(contents.chars, "\xEF\xBB\xBF") ? 3 : 0);
        hide_gct_dimensions(start);
        const layout found = find_layout(&scratch, start);
        scanner scan;
        scanner_open(&scan, &scratch, path, start, found.separator);
        outcome = visit_rows(&scan, found.width, visit, context, why);
        csv_free(&scan.parser);
    }
    arena_free(&scratch);
    return outcome;
}

row row_copy(arena *memory, const row *current)
{
    row kept = *current;
    kept.cells = NEW(memory, char *, kept.count);
    for (size_t i = 0; i < kept.count; i++) {
        kept.cells[i] = text_copy(memory, current->cells[i]);
    }
    return kept;
}

const char *row_cell(const row *current, size_t column)
{
    return column < current->count ? current->cells[column] : "";
}

bool cell_to_number(const char *cell, bool decimal_commas, double *number)
{
    char dotted[64];
    const char *comma = decimal_commas ? strchr(cell, ',') : NULL;
    if (comma && strlen(cell) < sizeof dotted) {
        memcpy(dotted, cell, strlen(cell) + 1);
        dotted[comma - cell] = '.';
        cell = dotted;
    }
    return text_to_number(cell, number);
}

bool cell_is_missing(const char *cell)
{
    static const char *const spellings[] = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL"};
    return text_find(cell, spellings, COUNT_OF(spellings)) < COUNT_OF(spellings);
}
