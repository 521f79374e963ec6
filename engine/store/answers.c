#include "store/answers.h"

#include "base/hash.h"
#include "base/little_endian.h"

#include <string.h>
#include <zlib.h>

static const char *digest_of(arena *memory, packed_answer answer)
{
    return digest_to_text(memory, digest_add_bytes((digest){0}, answer.bytes, answer.size));
}

stored_answer answer_deflate(arena *memory, packed_answer answer)
{
    if (!answer.bytes) {
        return (stored_answer){0};
    }
    uLongf size = compressBound(answer.size);
    Bytef *deflated = NEW(memory, Bytef, size);
    if (compress2(deflated, &size, (const Bytef *)answer.bytes, answer.size, Z_BEST_SPEED) !=
        Z_OK) {
        context_abandon(STATUS_NO_MEMORY);
    }
    return (stored_answer){digest_of(memory, answer), answer.size, deflated, size};
}

packed_answer answer_inflate(arena *memory, stored_answer stored)
{
    if (!stored.digest || !memory_can_hold((double)stored.size)) {
        return (packed_answer){0};
    }
    uLongf size = stored.size;
    char *bytes = NEW(memory, char, size);
    const int code = uncompress((Bytef *)bytes, &size, stored.deflated, stored.deflated_size);
    if (code == Z_MEM_ERROR) {
        context_abandon(STATUS_NO_MEMORY);
    }
    const packed_answer answer = {bytes, size};
    const bool is_whole = code == Z_OK && text_equal(digest_of(memory, answer), stored.digest);
    return is_whole ? answer : (packed_answer){0};
}

/* An answer starts with the number of its genes. */
static bool unpack(arena *memory, stored_answer stored, gene_results *results)
{
    const packed_answer answer = answer_inflate(memory, stored);
    if (answer.size < sizeof(double)) {
        return false;
    }
    const double genes = double_unpack(answer.bytes);
    *results = results_new(memory, genes >= 0 && genes <= (double)answer.size ? (size_t)genes : 0);
    problem misfit;
    return answer_unpack(memory, answer, results, &misfit) == STATUS_OK;
}

/* Iterative fits stop at slightly different places. */
static bool is_near(double first, double second)
{
    const double allowed = 1e-9 + 1e-4 * fmin(fabs(first), fabs(second));
    return first == second || (isnan(first) && isnan(second)) ||
           (isfinite(allowed) && fabs(first - second) <= allowed);
}

bool answers_agree(stored_answer first, stored_answer second)
{
    if (first.digest && second.digest && text_equal(first.digest, second.digest)) {
        return true;
    }
    arena scratch = {0};
    gene_results one;
    gene_results other;
    bool agree = unpack(&scratch, first, &one) && unpack(&scratch, second, &other) &&
                 one.genes == other.genes;
    for (size_t column = 0; agree && column < STANDARD_COLUMN_COUNT; column++) {
        for (size_t gene = 0; agree && gene < one.genes; gene++) {
            agree = is_near(results_standard(&one, column)[gene],
                            results_standard(&other, column)[gene]);
        }
    }
    arena_free(&scratch);
    return agree;
}

/* It replaces, as the one that is there may be damaged. */
void answers_add(database *db, stored_answer stored)
{
    database_run(db, "INSERT OR REPLACE INTO answers VALUES (?, ?, ?)",
                 BIND(sql_text(stored.digest), sql_size(stored.size),
                      sql_blob(stored.deflated, stored.deflated_size)));
}

earlier_fit answers_find(arena *memory, database *db, int64_t record, size_t replicate)
{
    const sql_table found = database_query(
        memory, db,
        "SELECT digest, size, deflated, message, seconds, program_version,"
        "  coalesce(peak_bytes, 0.0) AS peak,"
        "  id IN (SELECT task FROM unconfirmed) AS is_unconfirmed FROM answers JOIN"
        "  (SELECT t.id, answer, message, seconds, program_version, peak_bytes"
        "    FROM records own CROSS JOIN records kin USING (fit)"
        "    CROSS JOIN tasks t ON t.record = kin.id"
        "    WHERE own.id = ? AND kin.version = 0 AND replicate = ? AND answer NOT NULL"
        "    ORDER BY t.id DESC LIMIT 1) ON digest = answer",
        BIND(sql_integer(record), sql_size(replicate)));
    if (found.rows == 0) {
        return (earlier_fit){0};
    }
    const sql_value *deflated = sql_get(&found, 0, "deflated");
    const sql_value *version = sql_get(&found, 0, "program_version");
    return (earlier_fit){.answer = {.digest = sql_get(&found, 0, "digest")->text,
                                    .size = (size_t)sql_get(&found, 0, "size")->integer,
                                    .deflated = deflated->text,
                                    .deflated_size = deflated->bytes},
                         .notes = sql_get(&found, 0, "message")->text,
                         .seconds = sql_get(&found, 0, "seconds")->real,
                         .program = {version->type == SQL_NULL ? NULL : version->text,
                                     sql_get(&found, 0, "peak")->real},
                         .is_unconfirmed = sql_get(&found, 0, "is_unconfirmed")->integer};
}

void answers_drop_unused(database *db)
{
    database_script(
        db,
        "DELETE FROM answers WHERE digest NOT IN (SELECT answer FROM tasks WHERE answer NOT NULL)");
}
