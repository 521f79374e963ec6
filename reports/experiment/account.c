#include "reports/experiment/account.h"

#include "reports/experiment/facts.h"
#include "reports/experiment/labels.h"
#include "reports/experiment/queries.h"
#include "reports/html/html.h"
#include "reports/say.h"
#include "store/store.h"

#include <ctype.h>
#include <string.h>

/* A scenario as the experiment's file gives it, with all the settings of its sweep. */
typedef struct {
    arena *memory;
    database *db;
    const char *name;
    sql_value only; /* the id of the one setting that is meant, or NULL */
    size_t settings;
    /* Its sentences, and what each is about: its words before any values were filled in. */
    word_list sentences, topics;
    const char *methods;
} family;

static void add_sentence(family *told, const char *topic, const char *words)
{
    APPEND(told->memory, const char *, told->topics.words, told->topics.count, topic);
    APPEND(told->memory, const char *, told->sentences.words, told->sentences.count, words);
}

/* The values of an option in the settings whose account has the sentence. */
static sql_table values_of(const family *told, const char *name, const char *sentence)
{
    return database_query(
        told->memory, told->db, account_values_sql,
        BIND(sql_text(told->name), sql_text(name), sql_text(sentence), told->only));
}

/* A placeholder is an option's name, with a % after it if a share is to read as a percentage. */
static const char *fill_placeholder(const family *told, char *placeholder, const char *sentence)
{
    enum {
        MOST_LISTED = 12
    };
    arena *memory = told->memory;
    const bool is_percentage = strchr(placeholder, '%') != NULL;
    placeholder[strcspn(placeholder, "%")] = '\0';
    const sql_table values = values_of(told, placeholder, sentence);
    const word_list words = {NEW(memory, const char *, values.rows), values.rows};
    size_t least = 0;
    size_t most = 0;
    bool are_numbers = true;
    for (size_t row = 0; row < values.rows; row++) {
        const sql_value *stored = sql_get(&values, row, "value");
        words.words[row] = is_percentage ? text_format(memory, "%g%%", 100 * stored->real)
                                         : value_in_prose(memory, placeholder, stored->text);
        are_numbers = are_numbers && !isnan(stored->real);
        least = stored->real < sql_get(&values, least, "value")->real ? row : least;
        most = stored->real > sql_get(&values, most, "value")->real ? row : most;
    }
    if (are_numbers && words.count > MOST_LISTED) {
        return text_format(memory, "%s to %s (%zu values)", words.words[least], words.words[most],
                           words.count);
    }
    return list_in_words(memory, words, "or");
}

static char *fill_sentence(const family *told, const char *sentence)
{
    text words = text_start(told->memory);
    const char *rest = sentence;
    for (const char *brace = strchr(rest, '{'); brace; brace = strchr(rest, '{')) {
        text_add_bytes(&words, rest, (size_t)(brace - rest));
        const size_t length = strcspn(brace + 1, "}");
        char *placeholder = text_format(told->memory, "%.*s", (int)length, brace + 1);
        text_add(&words, fill_placeholder(told, placeholder, sentence));
        const char *after_name = brace + 1 + length;
        rest = *after_name == '}' ? after_name + 1 : after_name;
    }
    text_add(&words, rest);
    return words.chars;
}

/* A full stop ends a sentence only before a capital, so "et al. (2013)" stays whole. */
static word_list split_sentences(arena *memory, const char *account)
{
    word_list sentences = {0};
    const char *start = account;
    for (const char *c = account; *c; c++) {
        if (!c[1] || (text_starts_with(c, ". ") && isupper((unsigned char)c[2]))) {
            APPEND(memory, const char *, sentences.words, sentences.count,
                   text_format(memory, "%.*s", (int)(c + 1 - start), start));
            start = c + 1 + (c[1] == ' ');
        }
    }
    return sentences;
}

/* The settings of a sweep may have different accounts. A sentence that some lack says so. */
static void add_simulation(family *told)
{
    const sql_table accounts =
        database_query(told->memory, told->db, account_texts_sql, BIND(sql_text(told->name)));
    for (size_t row = 0; row < accounts.rows; row++) {
        const word_list sentences =
            split_sentences(told->memory, sql_get(&accounts, row, "account")->text);
        for (size_t i = 0; i < sentences.count; i++) {
            const char *sentence = sentences.words[i];
            if (list_has(told->topics, sentence)) {
                continue;
            }
            size_t settings = 0;
            for (size_t other = 0; other < accounts.rows; other++) {
                if (strstr(sql_get(&accounts, other, "account")->text, sentence)) {
                    settings += (size_t)sql_get(&accounts, other, "settings")->integer;
                }
            }
            char *words = fill_sentence(told, sentence);
            if (settings < told->settings) {
                words[0] = (char)tolower((unsigned char)words[0]);
                add_sentence(told, sentence,
                             SAY(told->memory, "in some settings", NUMBER(settings, settings),
                                 NUMBER(all, told->settings), WORDS(words, words)));
                continue;
            }
            add_sentence(told, sentence, words);
        }
    }
}

static const char *filter_in_words(arena *memory, const char *written)
{
    char *threshold = text_copy(memory, written);
    const char *rule = strsep(&threshold, ":");
    return SAY(memory, "filter", WORDS(rule, rule), WORDS(threshold, threshold));
}

static void add_analysis(family *told)
{
    arena *memory = told->memory;
    const sql_table filters = values_of(told, "filter", "");
    const word_list rules = column_words(memory, &filters, "value");
    if (rules.count > 1 || !list_has(rules, "none")) {
        for (size_t i = 0; i < rules.count; i++) {
            rules.words[i] = filter_in_words(memory, rules.words[i]);
        }
        add_sentence(
            told, "filter",
            SAY(memory, "genes tested", WORDS(filters, list_in_words(memory, rules, "or"))));
    }
    const sql_table found =
        database_query(memory, told->db, account_designs_sql, BIND(sql_text(told->name)));
    const word_list designs = column_words(memory, &found, "design");
    if (designs.count > 1 || !(list_has(designs, "~ group") || list_has(designs, ""))) {
        add_sentence(told, "design",
                     SAY(memory, "designs", WORDS(designs, list_in_words(memory, designs, "or"))));
    }
}

static family read_family(arena *memory, database *db, const sql_table *families, size_t row)
{
    family told = {.memory = memory,
                   .db = db,
                   .name = sql_get(families, row, "family")->text,
                   .settings = (size_t)sql_get(families, row, "settings")->integer};
    add_simulation(&told);
    add_analysis(&told);
    if (sql_get(families, row, "most_replicates")->integer > 1) {
        add_sentence(&told, "replicates", say_row(memory, "replicates", families, row));
    }
    const sql_table ran = database_query(memory, db, account_methods_sql,
                                         BIND(sql_size(told.settings), sql_text(told.name)));
    told.methods = list_in_words(memory, column_words(memory, &ran, "words"), "and");
    return told;
}

/* Whether all that is said of `first` is also said, or said otherwise, of `later`. */
static bool is_variant(const family *first, const family *later)
{
    size_t alike = 0;
    for (size_t i = 0; i < first->topics.count; i++) {
        if (!list_has(later->topics, first->topics.words[i])) {
            return false;
        }
        alike += list_has(later->sentences, first->sentences.words[i]);
    }
    return 2 * alike > first->topics.count;
}

/* Leaves out those that are in `said`. */
static const char *sentences_of(const family *told, word_list said)
{
    text words = text_start(told->memory);
    for (size_t i = 0; i < told->sentences.count; i++) {
        if (!list_has(said, told->sentences.words[i])) {
            text_add_format(&words, "%s%s", words.length ? " " : "", told->sentences.words[i]);
        }
    }
    return words.chars;
}

static const char *family_paragraph(const family *told, const family *first, bool names_methods)
{
    const bool is_like_first = told != first && is_variant(first, told);
    const char *sentences = sentences_of(told, is_like_first ? first->sentences : (word_list){0});
    const char *methods =
        names_methods && !(is_like_first && text_equal(told->methods, first->methods))
            ? told->methods
            : "";
    return SAY(told->memory, "scenario", WORDS(name, told->name),
               WORDS(first, is_like_first ? first->name : ""),
               NUMBER(differs, *sentences || *methods), WORDS(sentences, sentences),
               WORDS(methods, methods));
}

const char *account_of_changes(arena *memory, database *db, const sql_value *scenario_id)
{
    const sql_table found = database_query(
        memory, db, "SELECT family, changes FROM plan_scenarios WHERE id = ?", BIND(*scenario_id));
    if (found.rows == 0) {
        return "";
    }
    const family told = {.memory = memory,
                         .db = db,
                         .name = sql_get(&found, 0, "family")->text,
                         .only = *scenario_id};
    return fill_sentence(&told, sql_get(&found, 0, "changes")->text);
}

void account_add_html(text *page, database *db, const sql_table *measures)
{
    enum {
        MOST_UNFOLDED = 6
    };
    arena *memory = page->memory;
    const sql_table rows = database_query(memory, db, account_families_sql, BIND_NOTHING);
    if (rows.rows == 0) {
        return;
    }
    family *families = NEW(memory, family, rows.rows);
    bool share_methods = true;
    for (size_t row = 0; row < rows.rows; row++) {
        families[row] = read_family(memory, db, &rows, row);
        share_methods &= text_equal(families[row].methods, families[0].methods);
    }
    const sql_table built_in =
        database_query(memory, db, account_built_in_methods_sql, BIND_NOTHING);
    html_element(page, "h2", "For a methods section");
    if (rows.rows > MOST_UNFOLDED) {
        html_fold_start(page, text_format(memory, "Show the text for %zu scenarios", rows.rows));
    }
    html_element(
        page, "p",
        SAY_ROWS(memory, "experiment", measures,
                 WORDS(version, store_fact(memory, db, "debench_version")),
                 WORDS(seed, store_fact(memory, db, "seed")),
                 WORDS(sentences, rows.rows == 1 ? sentences_of(families, (word_list){0}) : ""),
                 WORDS(methods, share_methods ? families->methods : ""),
                 WORDS(implementations, say(memory, "implementations", &built_in, NULL))));
    for (size_t row = 0; rows.rows > 1 && row < rows.rows; row++) {
        html_element(page, "p", family_paragraph(&families[row], &families[0], !share_methods));
    }
    if (rows.rows > MOST_UNFOLDED) {
        html_fold_end(page);
    }
}
