/* Starting another program. */
#include "support/check.h"

#include "base/system/files.h"
#include "base/system/process.h"
#include "base/system/scratch.h"

#include <sys/stat.h>

static void assert_cannot_run(const char *program, const char *cause)
{
    assert_int_equal(process_run((const char *[]){program, NULL}, "/", NULL, test_why),
                     STATUS_FAILED);
    assert_string_equal(test_why->message,
                        text_format(test_memory, "cannot run %s: %s", program, cause));
}

TEST(a_program_that_cannot_start_is_told_from_one_that_fails)
{
    assert_cannot_run("no-such-program", "it is not installed, or not on PATH");
    const char *script = test_file("#!/no/such/interpreter\n");
    assert_cannot_run(script, "Permission denied");
    chmod(script, S_IRWXU);
    assert_cannot_run(script, "it is not installed, or not on PATH");
}

/* Environment modules export functions under names that some shells drop. */
TEST(the_folder_and_the_environment_arrive_as_they_are)
{
    const char *folder = NULL;
    assert_ok(scratch_create(test_memory, &folder, test_why));
    folder = path_join(test_memory, folder, "-a '$b");
    assert_ok(folder_create(test_memory, folder, test_why));
    const char *const words[] = {"awk", "BEGIN { printf ENVIRON[\"f%%\"] > \"seen\" }", NULL};
    process *running = process_new(test_memory);
    assert_ok(process_start(running, words, folder, (const char *[]){"f%%=() x", NULL}, test_why));
    assert_ok(process_wait(running, -1, 0, test_why));
    text seen;
    assert_ok(file_read(test_memory, path_join(test_memory, folder, "seen"), &seen, test_why));
    assert_string_equal(seen.chars, "() x");
}

RUN_TESTS(CASE(a_program_that_cannot_start_is_told_from_one_that_fails),
          CASE(the_folder_and_the_environment_arrive_as_they_are))
