/* Seeded properties of the readers: any spelling of a table gives that table, and no damage to an
 * input gives anything but a result or a refusal. */
#include "support/fixture.h"

#include "base/stream.h"
#include "base/system/files.h"
#include "io/study_reader.h"
#include "support/readers.h"

#include <string.h>

static size_t pick(gsl_rng *random, size_t count)
{
    return gsl_rng_uniform_int(random, count);
}

typedef struct {
    const char *separator, *line_end;
    bool quotes, pads, trails;
} dialect;

static void add_field(text *file, const dialect *style, const char *field, bool is_last)
{
    const char *quote = style->quotes ? "\"" : "";
    const char *pad = style->pads ? " " : "";
    text_add_format(file, "%s%s%s%s%s%s%s", pad, quote, field, quote, pad,
                    !is_last || style->trails ? style->separator : "",
                    is_last ? style->line_end : "");
}

static const char *spell(gsl_rng *random, double count, const dialect *style)
{
    const size_t form = pick(random, 4);
    char *number = form == 0   ? text_format(test_memory, "%.1f", count)
                   : form == 1 ? text_format(test_memory, "%.12e", count)
                               : text_format(test_memory, "%.0f", count);
    if (*style->separator == ';' && strchr(number, '.')) {
        *strchr(number, '.') = ',';
    }
    return number;
}

TEST(any_spelling_of_a_table_reads_as_that_table)
{
    static const char *const separators[] = {"\t", ",", ";", " "};
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    static const char *const openings[] = {"", "\xEF\xBB\xBF", "# a, comment; here", "Counts"};
    static const char *const corners[] = {"gene", "GeneID", "", NULL};
    for (uint64_t trial = 0; trial < 2000; trial++) {
        stream source;
        gsl_rng *random = stream_open(&source, (digest){0}, "dialects", trial);
        const dialect style = {separators[pick(random, 4)], line_ends[pick(random, 3)],
                               pick(random, 2) > 0, pick(random, 2) > 0, pick(random, 2) > 0};
        const size_t samples = 2 + pick(random, 5);
        const size_t genes = 2 + pick(random, 8);
        const size_t opening = pick(random, 4);
        const char *corner = corners[pick(random, 4)];
        text file = text_start(test_memory);
        text_add_format(&file, "%s%s", openings[opening], opening > 1 ? style.line_end : "");
        if (corner) {
            add_field(&file, &style, corner, false);
        }
        for (size_t i = 0; i < samples; i++) {
            add_field(&file, &style, text_format(test_memory, "%zuN", i), i + 1 == samples);
        }
        double *expected = NEW(test_memory, double, genes *samples);
        for (size_t i = 0; i < genes * samples; i++) {
            if (i % samples == 0) {
                text_add(&file, pick(random, 5) ? "" : style.line_end);
                add_field(&file, &style, text_format(test_memory, "g%zu", i / samples / 2), false);
            }
            expected[i] = (i < samples) + floor(pow(10, 12 * gsl_rng_uniform(random) - 2));
            add_field(&file, &style, spell(random, expected[i], &style), (i + 1) % samples == 0);
        }
        const char *path = test_file(file.chars);
        study loaded;
        if (study_read(test_memory, (study_files){.counts = &path, .count_files = 1}, &loaded,
                       test_why) != STATUS_OK ||
            loaded.counts.genes != genes || loaded.counts.samples != samples ||
            !text_equal(loaded.counts.sample_names[0], "0N")) {
            test_fail(__FILE__, __LINE__, "%s\n%s", test_why->message, file.chars);
        }
        assert_memory_equal(loaded.counts.values, expected, genes * samples * sizeof(double));
    }
}

/* Overwrites a byte, drops a stretch, or repeats one. */
static text damaged(arena *memory, gsl_rng *random, const text *seed)
{
    static const char marks[] = "\t,; \n\r\"#:-[]{}&*()`~+01e.\0\xFF";
    const size_t at = pick(random, seed->length);
    const size_t length = 1 + pick(random, seed->length - at < 12 ? seed->length - at : 12);
    const size_t kind = pick(random, 3);
    text changed = text_start(memory);
    text_add_bytes(&changed, seed->chars, at + (kind == 2 ? length : 0));
    text_add_bytes(&changed, marks + pick(random, sizeof marks - 1), kind == 0);
    const size_t rest = at + (kind == 0 ? 1 : kind == 1 ? length : 0);
    text_add_bytes(&changed, seed->chars + rest, seed->length - rest);
    return changed;
}

static void damage_seeds(const char *name, byte_reader *reader)
{
    const char *folder = text_format(test_memory, FIXTURES "/../fuzz/seeds/%s", name);
    size_t count = 0;
    const char **files = folder_list(test_memory, folder, &count);
    assert_true(count >= 3);
    for (size_t i = 0; i < count; i++) {
        text seed;
        assert_ok(
            file_read(test_memory, path_join(test_memory, folder, files[i]), &seed, test_why));
        if (!reader(seed.chars, seed.length)) {
            fail_msg("the seed %s/%s is refused", name, files[i]);
        }
        stream source;
        gsl_rng *random = stream_open(&source, (digest){0}, name, i);
        size_t accepted = 0;
        for (int trial = 0; trial < 500; trial++) {
            const text changed = damaged(test_memory, random, &seed);
            accepted += reader(changed.chars, changed.length);
        }
        assert_between(accepted, 1, 499);
    }
}

TEST(damaged_input_is_read_or_refused)
{
    damage_seeds("table", read_any_table);
    damage_seeds("cells", read_any_cells);
    damage_seeds("formula", read_any_formula);
    damage_seeds("experiment", read_any_experiment);
}

RUN_TESTS(CASE(any_spelling_of_a_table_reads_as_that_table), CASE(damaged_input_is_read_or_refused))
