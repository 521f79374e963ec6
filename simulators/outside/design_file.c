#include "simulators/outside/design_file.h"

#include "io/rows.h"
#include "io/tsv.h"

#include <string.h>

#define BASELINE_OF "baseline of "

static void write_setting(FILE *file, const char *key, const value *setting)
{
    if (setting) {
        tsv_write_row(file, (const char *const[]){key, setting->text}, 2);
    }
}

void design_file_write(arena *memory, const design *model, FILE *file)
{
    const design_request *request = &model->request;
    fputs("key\tvalue\n", file);
    write_setting(file, "design", request->formula);
    write_setting(file, "test", request->test);
    write_setting(file, "contrast", request->contrast);
    for (size_t i = 0; request->baselines && i < request->baselines->count; i++) {
        const value_entry baseline = request->baselines->entries[i];
        write_setting(file, text_format(memory, BASELINE_OF "%s", baseline.key->text),
                      baseline.item);
    }
}

status design_file_read(arena *memory, const char *path, design_request *request, problem *why)
{
    row_list all;
    TRY(rows_read(memory, path, &all, why));
    value *baselines = value_new(memory, VALUE_MAP, IN_FILE(path));
    for (const file_row *row = all.rows; row < all.rows + all.count; row++) {
        const char *key = row_field(row, 0);
        const value *setting = value_scalar(memory, row_field(row, 1), row->at);
        if (row->count != 2) {
            return BAD_INPUT(why, row->at, "a row must be a key and its value");
        }
        if (text_equal(key, "design")) {
            request->formula = setting;
        } else if (text_equal(key, "test")) {
            request->test = setting;
        } else if (text_equal(key, "contrast")) {
            request->contrast = setting;
        } else if (text_starts_with(key, BASELINE_OF)) {
            value_append(memory, baselines,
                         value_scalar(memory, key + strlen(BASELINE_OF), row->at), setting);
            request->baselines = baselines;
        } else if (!text_equal(key, "key")) {
            return BAD_INPUT(
                why, row->at,
                "unknown key '%s'; the keys are design, test, contrast and '" BASELINE_OF "COLUMN'",
                key);
        }
    }
    return STATUS_OK;
}
