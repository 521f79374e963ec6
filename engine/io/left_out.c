#include "io/left_out.h"

#include "base/utf8.h"

void left_out_add(left_out *left, left_kind kind, size_t line, const char *name)
{
    const left_row added = {kind, line, text_format(left->memory, "%.60s", name)};
    APPEND(left->memory, left_row, left->rows, left->count, added);
}

void left_out_add_top(left_out *left, const file_row *rows, size_t count)
{
    for (const file_row *current = rows; current < rows + count; current++) {
        size_t field = 0;
        while (!*current->fields[field]) {
            field++;
        }
        left_out_add(left, row_is_comment(current) ? LEFT_COMMENT : LEFT_TITLE, current->at.line,
                     current->fields[field]);
    }
}

/* Rows of one kind that follow each other. */
static void describe_run(text *words, const left_row *rows, size_t count)
{
    static const char *const kinds[][2] = {[LEFT_COMMENT] = {"comment", "comments"},
                                           [LEFT_TITLE] = {"title", "titles"},
                                           [LEFT_METADATA] = {"metadata", "metadata"},
                                           [LEFT_SUMMARY] = {"summary", "summaries"}};
    if (count == 1) {
        text_add_format(words, "line %zu", rows->line);
    } else {
        text_add_format(words, "lines %zu-%zu", rows->line, rows[count - 1].line);
    }
    text_add_format(words, " (%s", kinds[rows->kind][count > 1]);
    if (rows->kind != LEFT_COMMENT) {
        const char **names = NEW(words->memory, const char *, count);
        for (size_t i = 0; i < count; i++) {
            names[i] = rows[i].name;
        }
        text_add_format(words, ": %s", names_in_brief(words->memory, names, count));
    }
    text_add(words, ")");
}

const char *left_out_describe(const left_out *left)
{
    const left_row *rows = left->rows;
    text words = text_start(left->memory);
    for (size_t start = 0, end = 1; start < left->count; start = end++) {
        while (end < left->count && rows[end].kind == rows[start].kind &&
               rows[end].line == rows[end - 1].line + 1) {
            end++;
        }
        text_add(&words, start == 0 ? "left out " : ", ");
        describe_run(&words, rows + start, end - start);
    }
    return words.chars;
}

void left_out_tell(const left_out *left, const char *source)
{
    if (left->count > 0) {
        notice("%s: %s", source, left_out_describe(left));
    }
}

const char *names_in_brief(arena *memory, const char *const *names, size_t count)
{
    const size_t shown = count < 6 ? count : 6;
    return text_format(memory, "%s%s", utf8_repair(memory, text_join(memory, names, shown, ", ")),
                       shown < count ? ", ..." : "");
}
