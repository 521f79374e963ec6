/* Option tables: one declaration gives validation, defaults, help and identity. */
#ifndef DEBENCH_BASE_OPTIONS_H
#define DEBENCH_BASE_OPTIONS_H

#include "base/hash.h"
#include "base/value.h"

typedef enum {
    OPTION_INTEGER,
    OPTION_REAL,
    OPTION_FLAG,
    OPTION_CHOICE,
    OPTION_TEXT,
    OPTION_FILE,
    OPTION_INTEGERS, /* a list; `least` and `most` bound each item */
    OPTION_REALS,    /* likewise */
    OPTION_TEXTS,    /* one text, or a list of them */
    OPTION_COMMAND,  /* a list of words, some of which may name files */
    OPTION_MAP       /* text to text */
} option_type;

/* A table of these ends with {0}. */
typedef struct {
    const char *name;
    option_type type;
    bool required;
    bool leaves_results;  /* a change in it makes no result stale */
    const char *fallback; /* the default, or NULL for "unset" */
    double least;
    double most;
    const char *keyword;        /* a word that a number also takes, and that reads as NaN */
    const char *const *choices; /* ends with NULL */
    const char *const
        *yields_to; /* options that, if given, set this default aside; ends with NULL */
    const char *help;
} option_spec;

typedef struct {
    const option_spec *spec;
    const value *written;  /* as given, or the default; NULL if unset */
    origin at;             /* of the value, or of its owner when not given */
    const char *text;      /* one spelling for equal values; NULL if unset */
    double number;         /* integers and reals; 0 or 1 for flags; the position of a choice */
    const double *numbers; /* lists of numbers */
    size_t count;          /* items in a list */
    bool given;
    const char *path;         /* files: where it was found, and */
    digest content;           /* what it holds; both set by whoever finds the file */
    bool has_cells;           /* likewise: it is single cells */
    const char **words;       /* of a command, likewise set, with its files' paths made absolute */
    struct input_file *files; /* likewise: those files, with its program */
    size_t file_count;
    const char *unfilled; /* of a command that has the user's own keys: its text without them */
} option;

typedef struct {
    option *items;
    size_t count;
} options;

/* Checks one value against its declaration. */
MUST_CHECK status option_parse(arena *memory, const option_spec *spec, const value *written,
                               option *parsed, problem *why);

/* The number or flag under a key of a map; leaves `number` alone if the key is missing. */
MUST_CHECK status option_read_key(arena *memory, const option_spec *spec, const value *map,
                                  double *number, problem *why);

/* A whole number from 1 to `most`. */
MUST_CHECK status option_parse_count(arena *memory, const value *written, double most,
                                     size_t *count, problem *why);

/* Checks a map against a table and fills in defaults. Keys in `reserved` (which ends with NULL, or
 * is NULL) belong to the caller. `owner` names the table in messages, as in "method pt". */
MUST_CHECK status options_resolve(arena *memory, const option_spec *table, const value *map,
                                  const char *const *reserved, const char *owner, options *resolved,
                                  problem *why);

/* Appends an option that is in no table. `spec` must outlast the options. */
MUST_CHECK status options_add(arena *memory, options *resolved, const option_spec *spec,
                              const value *written, problem *why);

/* The option of that name, or NULL. */
const option *options_find(const options *resolved, const char *name);

/* The option of that name, which the table must declare. */
const option *options_get(const options *resolved, const char *name);
double options_number(const options *resolved, const char *name);
size_t options_size(const options *resolved, const char *name);

/* False too if the table has no such option. */
bool options_has_given(const options *resolved, const char *name);

/* Refuses two options that exclude each other, if both are given. */
MUST_CHECK status options_refuse_both(const options *resolved, const char *first,
                                      const char *second, problem *why);

/* Those that are set, as "name=value, ...". */
char *options_describe(arena *memory, const options *resolved);

bool option_table_has(const option_spec *table, const char *name);

/* An option of the call itself, as its host spells it: with two dashes on the command line. */
char *option_name(arena *memory, const char *name);

/* What the option accepts, such as "a whole number from 1 to 100". */
char *option_expectation(arena *memory, const option_spec *spec);

/* Adds the options that differ from their defaults, except files. Declaring a new option thus keeps
 * old identities; changing a default needs a new revision. */
digest options_fingerprint(const options *resolved, digest so_far);

/* Adds the contents of the options' files. */
digest options_fingerprint_files(const options *resolved, digest so_far);

#endif
