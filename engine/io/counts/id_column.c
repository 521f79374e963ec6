#include "io/counts/id_column.h"

#include "io/counts/count_headings.h"
#include "io/counts/foreign_columns.h"
#include "io/row_numbers.h"

/* NULL if a field holds 0 or a fraction, as most samples' do. One with no number was read as 0. */
static const char **spell_ids(arena *memory, const count_file *file, size_t position,
                              size_t numbers)
{
    size_t whole = 0;
    for (size_t gene = 0; gene < file->genes; gene++) {
        const double id = count_file_value(file, gene, position);
        whole += id > 0 && id == floor(id);
    }
    if (whole < numbers) {
        return NULL;
    }
    const char **ids = NEW(memory, const char *, file->genes);
    for (size_t gene = 0; gene < file->genes; gene++) {
        const double id = count_file_value(file, gene, position);
        ids[gene] = id > 0 ? text_format(memory, "%.0f", id) : "NA";
    }
    return ids;
}

static bool may_hold_ids(const char *heading, const sheet *listed)
{
    const size_t fields = listed ? listed->rows * listed->columns : 0;
    return (!heading_is_annotation(heading) || heading_suggests_identifiers(heading)) &&
           (!listed || text_find(heading, listed->fields, fields) == fields);
}

size_t id_column_find(arena *memory, const count_file *file, const count_header *header,
                      const column_tally *tallies, const sheet *listed, const char ***ids)
{
    size_t *positions = NEW(memory, size_t, file->width);
    size_t count = 0;
    for (size_t position = 0; position < file->width; position++) {
        if (tallies[position].numbers > 0 && !tallies[position].has_words &&
            may_hold_ids(header->names[count_header_field(header, position)], NULL)) {
            positions[count++] = position;
        }
    }
    const column_likeness *judged = foreign_columns_find(memory, file, positions, count);
    for (size_t i = 0; i < count; i++) {
        const char *heading = header->names[count_header_field(header, positions[i])];
        const bool is_no_sample =
            judged ? judged[i] != COLUMN_LIKE_OTHERS : heading_suggests_identifiers(heading);
        *ids = is_no_sample && may_hold_ids(heading, listed)
                   ? spell_ids(memory, file, positions[i], tallies[positions[i]].numbers)
                   : NULL;
        if (*ids && fields_tell_rows_apart(memory, *ids, file->genes)) {
            return positions[i];
        }
    }
    return file->width;
}
