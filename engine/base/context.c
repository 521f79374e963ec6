#include "base/context.h"

#include "base/clock.h"
#include "base/system/pipes.h"

#include <locale.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>

typedef struct running_call {
    call_context settings;
    locale_t locale;
    struct team *team;
    atomic_bool is_cancelled;
    atomic_bool has_bug;
    problem bug; /* the first */

    context_work *work;
    void *argument;
    problem *why;
    status outcome;

    pthread_mutex_t guard; /* of all that follows */
    pthread_cond_t changed;
    context_item *newest;
    const char *message; /* waiting to be passed on */
    size_t done;
    size_t total;
    bool progress_ended; /* waiting to be passed on */
    bool is_over;
} running_call;

typedef struct {
    jmp_buf start;
    volatile status cause;
} attempt;

static _Thread_local running_call *current;
static _Thread_local attempt *nearest;

const call_context *context_current(void)
{
    static const call_context outside = {.threads = 1, .option_prefix = ""};
    return current ? &current->settings : &outside;
}

struct team **context_team(void)
{
    return current ? &current->team : NULL;
}

status context_attempt(void (*step)(void *argument), void *argument)
{
    attempt own = {.cause = STATUS_OK};
    attempt *const outer = nearest;
    nearest = &own;
    if (setjmp(own.start) == 0) {
        step(argument);
    }
    nearest = outer;
    return own.cause;
}

void context_abandon(status cause)
{
    /* Every thread of a call works within an attempt, so only a test can be outside one. */
    if (!nearest) {
        __builtin_trap();
    }
    nearest->cause = cause;
    longjmp(nearest->start, 1);
}

/* The other threads then stop as they do when the host cancels. */
void context_report_bug(const char *function, const char *condition)
{
    if (current && !atomic_exchange(&current->has_bug, true)) {
        problem_describe(&current->bug, NOWHERE,
                         "this is a bug in debench " DEBENCH_VERSION ": %s expects %s", function,
                         condition);
    }
    context_abandon(STATUS_CANCELLED);
}

bool context_is_cancelled(void)
{
    return current && (current->is_cancelled || current->has_bug);
}

void context_check(void)
{
    if (context_is_cancelled()) {
        context_abandon(STATUS_CANCELLED);
    }
}

void notice(const char *format, ...)
{
    if (!context_current()->message) {
        return;
    }
    char message[4 * sizeof(problem)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    pthread_mutex_lock(&current->guard);
    while (current->message) {
        pthread_cond_wait(&current->changed, &current->guard);
    }
    current->message = message;
    pthread_cond_broadcast(&current->changed);
    while (current->message == message) {
        pthread_cond_wait(&current->changed, &current->guard);
    }
    pthread_mutex_unlock(&current->guard);
}

void context_progress(size_t done, size_t total)
{
    if (!context_current()->progress) {
        return;
    }
    pthread_mutex_lock(&current->guard);
    if (total > 0) {
        current->done = done;
        current->total = total;
    } else if (current->total > 0) {
        current->progress_ended = true;
        pthread_cond_broadcast(&current->changed);
    }
    while (total == 0 && current->progress_ended) {
        pthread_cond_wait(&current->changed, &current->guard);
    }
    pthread_mutex_unlock(&current->guard);
}

static void *enter_call(void *argument)
{
    const context_thread *thread = argument;
    /* The host's handlers must not run here. A failed write then returns its error, too. */
    sigset_t signals;
    sigfillset(&signals);
    sigdelset(&signals, SIGSEGV);
    sigdelset(&signals, SIGPROF);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    current = thread->call;
    uselocale(current->locale);
    thread->body(thread->argument);
    uselocale(LC_GLOBAL_LOCALE);
    return NULL;
}

static bool start_thread(context_thread *thread)
{
    enum {
        STACK_BYTES = 8 << 20
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const bool has_started = pthread_create(&thread->id, &attributes, enter_call, thread) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

bool context_thread_start(context_thread *thread, void (*body)(void *argument), void *argument)
{
    *thread = (context_thread){.body = body, .argument = argument, .call = current};
    return current && start_thread(thread);
}

void context_thread_join(context_thread *thread)
{
    pthread_join(thread->id, NULL);
}

void context_remember(context_item *item)
{
    item->call = current;
    if (current) {
        pthread_mutex_lock(&current->guard);
        item->older = current->newest;
        item->newer = NULL;
        if (item->older) {
            item->older->newer = item;
        }
        current->newest = item;
        pthread_mutex_unlock(&current->guard);
    }
}

void context_forget(context_item *item)
{
    running_call *call = item->call;
    if (call) {
        pthread_mutex_lock(&call->guard);
        if (item->older) {
            item->older->newer = item->newer;
        }
        if (item->newer) {
            item->newer->older = item->older;
        } else {
            call->newest = item->older;
        }
        pthread_mutex_unlock(&call->guard);
    }
    item->call = NULL;
}

static void do_work(void *argument)
{
    running_call *call = argument;
    call->outcome = call->work(call->argument, call->why);
}

static void lead(void *argument)
{
    running_call *call = argument;
    FILE *wrapped = pipe_wrap(call->settings.output, context_is_cancelled);
    call->settings.output = wrapped ? wrapped : call->settings.output;
    const status cause = context_attempt(do_work, call);
    if (cause != STATUS_OK) {
        call->outcome = cause;
        call->why->message[0] = '\0';
    }
    context_progress(0, 0);
    for (context_item *item = call->newest; item; item = item->older) {
        item->close(item);
    }
    while (call->newest) {
        context_item *item = call->newest;
        context_forget(item);
        item->free(item);
    }
    if (wrapped) {
        fclose(wrapped);
    }
    pthread_mutex_lock(&call->guard);
    call->is_over = true;
    pthread_cond_broadcast(&call->changed);
    pthread_mutex_unlock(&call->guard);
}

static void wait_for_news(running_call *call)
{
    const struct timespec until = clock_deadline(0.05);
    if (!call->message && !call->progress_ended && !call->is_over) {
        pthread_cond_timedwait(&call->changed, &call->guard, &until);
    }
}

static void serve_host(running_call *call)
{
    const call_context *host = &call->settings;
    pthread_mutex_lock(&call->guard);
    while (!call->is_over) {
        wait_for_news(call);
        const char *message = call->message;
        const bool progress_ended = call->progress_ended;
        const size_t done = call->done;
        const size_t total = call->total;
        pthread_mutex_unlock(&call->guard);
        if (message) {
            host->message(host->user, message);
        }
        if (total > 0) {
            host->progress(host->user, done, total);
        }
        if (progress_ended) {
            host->progress(host->user, 0, 0);
        }
        if (host->is_cancelled && !call->is_cancelled) {
            call->is_cancelled = host->is_cancelled(host->user);
        }
        pthread_mutex_lock(&call->guard);
        if (message) {
            call->message = NULL;
        }
        if (progress_ended) {
            call->progress_ended = false;
            call->total = 0;
        }
        pthread_cond_broadcast(&call->changed);
    }
    pthread_mutex_unlock(&call->guard);
}

status context_run(const call_context *settings, context_work *work, void *argument, problem *why)
{
    running_call call = {.settings = *settings,
                         .locale = newlocale(LC_ALL_MASK, "C", (locale_t)0),
                         .work = work,
                         .argument = argument,
                         .why = why,
                         .outcome = STATUS_NO_MEMORY,
                         .guard = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER};
    call.settings.option_prefix = settings->option_prefix ? settings->option_prefix : "";
    why->message[0] = '\0';
    context_thread leader = {.body = lead, .argument = &call, .call = &call};
    if (call.locale && start_thread(&leader)) {
        serve_host(&call);
        context_thread_join(&leader);
    }
    if (call.locale) {
        freelocale(call.locale);
    }
    if (call.has_bug) {
        *why = call.bug;
        return STATUS_FAILED;
    }
    if (call.outcome == STATUS_NO_MEMORY) {
        problem_describe(why, NOWHERE, "out of memory");
    } else if (call.outcome == STATUS_CANCELLED && !*why->message) {
        problem_describe(why, NOWHERE, "interrupted; what was finished is kept");
    }
    return call.outcome;
}
