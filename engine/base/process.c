#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int spawn(const char *const *words, const char *folder, int output, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    const int code =
        posix_spawnp(child, words[0], &actions, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

enum {
    TAIL_BYTES = 600
};

static void read_tail(int source, char tail[TAIL_BYTES + 1])
{
    char window[2 * TAIL_BYTES];
    size_t length = 0;
    for (ssize_t got; (got = read(source, window + length, TAIL_BYTES)) > 0;) {
        length += (size_t)got;
        if (length > TAIL_BYTES) {
            memmove(window, window + length - TAIL_BYTES, TAIL_BYTES);
            length = TAIL_BYTES;
        }
    }
    while (length > 0 && strchr(" \r\n", window[length - 1])) {
        length--;
    }
    memcpy(tail, window, length);
    tail[length] = '\0';
}

status process_run(const char *const *words, const char *folder, problem *why)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return FAILURE(why, "cannot run %s: %s", words[0], strerror(errno));
    }
    pid_t child = 0;
    const int code = spawn(words, folder, ends[1], &child);
    close(ends[1]);
    char tail[TAIL_BYTES + 1];
    read_tail(ends[0], tail);
    close(ends[0]);
    if (code != 0) {
        return FAILURE(why, "cannot run %s: %s", words[0],
                       code == ENOENT ? "it is not installed, or not on PATH" : strerror(code));
    }
    int ending = 0;
    waitpid(child, &ending, 0);
    if (WIFSIGNALED(ending)) {
        return FAILURE(why, "%s was ended by signal %d: %s", words[0], WTERMSIG(ending), tail);
    }
    return WEXITSTATUS(ending) == 0
               ? STATUS_OK
               : FAILURE(why, "%s exited with status %d: %s", words[0], WEXITSTATUS(ending), tail);
}
