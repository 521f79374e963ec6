/* The package's one entry to libdebench.
 *
 * R leaves a function by a long jump: on Ctrl-C, on an error, and when tryCatch takes a message.
 * The library's callbacks must return. So a jump is held back, the work is cancelled, and the jump
 * goes on once the library has ended its threads and programs. */
#include "convert.h"

#include <R_ext/Rdynload.h>
#include <R_ext/Utils.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    SEXP on_message;
    SEXP on_progress;
    SEXP jump;
    bool is_jumping;

    const char *message;
    size_t done;
    size_t total;
    debench_status status;
    const debench_result *result;
} host;

static void hold_jump(void *landing, Rboolean is_jumping)
{
    if (is_jumping) {
        longjmp(*(jmp_buf *)landing, 1);
    }
}

/* Once a jump is held, R is not entered again. */
static SEXP enter_r(host *self, SEXP (*step)(void *self))
{
    jmp_buf landing;
    if (self->is_jumping) {
        return R_NilValue;
    }
    if (setjmp(landing)) {
        self->is_jumping = true;
        return R_NilValue;
    }
    return R_UnwindProtect(step, self, hold_jump, &landing, self->jump);
}

static SEXP tell_message(void *user)
{
    const host *self = user;
    SEXP text = PROTECT(Rf_ScalarString(Rf_mkCharCE(self->message, CE_UTF8)));
    Rf_eval(PROTECT(Rf_lang2(self->on_message, text)), R_BaseEnv);
    UNPROTECT(2);
    return R_NilValue;
}

static SEXP tell_progress(void *user)
{
    const host *self = user;
    SEXP done = PROTECT(Rf_ScalarReal((double)self->done));
    SEXP total = PROTECT(Rf_ScalarReal((double)self->total));
    Rf_eval(PROTECT(Rf_lang3(self->on_progress, done, total)), R_BaseEnv);
    UNPROTECT(3);
    return R_NilValue;
}

static SEXP look_for_interrupt(void *user)
{
    (void)user;
    R_CheckUserInterrupt();
    return R_NilValue;
}

static SEXP convert_result(void *user)
{
    const host *self = user;
    return result_to_r(self->status, self->result);
}

static void on_message(void *user, const char *text)
{
    host *self = user;
    self->message = text;
    enter_r(self, tell_message);
}

static void on_progress(void *user, size_t done, size_t total)
{
    host *self = user;
    self->done = done;
    self->total = total;
    enter_r(self, tell_progress);
}

static bool is_cancelled(void *user)
{
    host *self = user;
    enter_r(self, look_for_interrupt);
    return self->is_jumping;
}

/* Exactly one of the functions is set. */
typedef struct {
    const char *name;
    debench_status (*on_data)(const debench_context *, const debench_data *, const debench_option *,
                              const debench_result **);
    debench_status (*on_path)(const debench_context *, const char *, const debench_option *,
                              const debench_result **);
} verb;

static debench_status merge(const debench_context *settings, const debench_data *data,
                            const debench_option *given, const debench_result **result)
{
    (void)data;
    return debench_merge(settings, given, result);
}

static debench_status list(const debench_context *settings, const debench_data *data,
                           const debench_option *given, const debench_result **result)
{
    (void)data, (void)given;
    return debench_list(settings, result);
}

static const verb *find_verb(const char *name)
{
    static const verb verbs[] = {{"analyze", .on_data = debench_analyze},
                                 {"fit", .on_data = debench_fit},
                                 {"normalize", .on_data = debench_normalize},
                                 {"pseudobulk", .on_data = debench_pseudobulk},
                                 {"enrich", .on_data = debench_enrich_counts},
                                 {"merge", .on_data = merge},
                                 {"list", .on_data = list},
                                 {"simulate", .on_path = debench_simulate},
                                 {"run", .on_path = debench_run},
                                 {"check", .on_path = debench_check},
                                 {"search", .on_path = debench_search},
                                 {"report", .on_path = debench_report},
                                 {"export", .on_path = debench_export},
                                 {"query", .on_path = debench_query},
                                 {"task", .on_path = debench_task},
                                 {"answer", .on_path = debench_answer}};
    for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++) {
        if (strcmp(name, verbs[i].name) == 0) {
            return &verbs[i];
        }
    }
    Rf_error("libdebench has no function '%s'", name);
}

/* `input` is a path, or a list of the lengths, the library sizes and the cells. `held` is a list of
 * the named tables and the named cells, and `session` one of the threads and the two callbacks. */
static SEXP call_library(SEXP name, SEXP input, SEXP options, SEXP held, SEXP session)
{
    SEXP tables = VECTOR_ELT(held, 0);
    SEXP cells = VECTOR_ELT(held, 1);
    const verb *wanted = find_verb(CHAR(STRING_ELT(name, 0)));
    const debench_option *given = options_from_r(options);
    host self = {.on_message = VECTOR_ELT(session, 1),
                 .on_progress = VECTOR_ELT(session, 2),
                 .jump = PROTECT(R_MakeUnwindCont())};
    const debench_context settings = {.threads = (size_t)Rf_asInteger(VECTOR_ELT(session, 0)),
                                      .user = &self,
                                      .message = on_message,
                                      .progress = on_progress,
                                      .is_cancelled = is_cancelled,
                                      .tables = tables_from_r(tables),
                                      .table_count = (size_t)Rf_xlength(tables),
                                      .option_underscores = true,
                                      .cells = named_cells_from_r(cells),
                                      .cell_count = (size_t)Rf_xlength(cells)};
    if (wanted->on_path) {
        self.status = wanted->on_path(&settings, CHAR(STRING_ELT(input, 0)), given, &self.result);
    } else {
        const debench_data data = {.lengths = numbers_from_r(VECTOR_ELT(input, 0)),
                                   .library_sizes = numbers_from_r(VECTOR_ELT(input, 1)),
                                   .cells = cells_from_r(VECTOR_ELT(input, 2))};
        self.status = wanted->on_data(&settings, &data, given, &self.result);
    }
    SEXP answer = enter_r(&self, convert_result);
    debench_free(self.result);
    if (self.is_jumping) {
        R_ContinueUnwind(self.jump);
    }
    UNPROTECT(1);
    return answer;
}

void R_init_debench(DllInfo *package);

void R_init_debench(DllInfo *package)
{
    /* Through void (*)(void), which any function pointer may be cast to without a warning. */
    static const R_CallMethodDef entries[] = {
        {"call_library", (DL_FUNC)(void (*)(void))call_library, 5}, {0}};
    R_registerRoutines(package, NULL, entries, NULL, NULL);
    R_useDynamicSymbols(package, FALSE);
    /* glibc keeps freed memory for the next call only once it has seen a large block freed. */
    void *volatile large = malloc(30 << 20);
    free(large);
}
