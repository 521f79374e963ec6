#include "config/yaml_tree.h"

#include "base/system/files.h"
#include "base/utf8.h"

#include <string.h>
#include <yaml.h>

typedef struct {
    const char *name;
    const value *node; /* NULL while it is still being read */
    size_t size;
    size_t height;
} anchor;

typedef struct {
    arena *memory;
    const text *source;
    const char *name;
    bool has_lines;
    yaml_parser_t parser;
    yaml_event_t event;
    anchor *anchors;
    size_t anchor_count;
    size_t nodes;
    size_t deepest;
    problem *why;
} loader;

static origin origin_of(const loader *state, yaml_mark_t mark)
{
    return state->has_lines ? (origin){state->name, mark.line + 1, mark.column + 1}
                            : IN_FILE(state->name);
}

static status refuse_syntax(const loader *state)
{
    const yaml_parser_t *parser = &state->parser;
    if (parser->error == YAML_MEMORY_ERROR || parser->error == YAML_NO_ERROR) {
        context_abandon(STATUS_NO_MEMORY);
    }
    if (parser->error == YAML_READER_ERROR) {
        origin at = {.file = state->name, .line = state->has_lines};
        for (size_t i = 0; at.line && i < parser->problem_offset && i < state->source->length;
             i++) {
            at.line += state->source->chars[i] == '\n';
        }
        return BAD_INPUT(state->why, at, "this is not UTF-8 text (%s); save it as UTF-8",
                         parser->problem);
    }
    const bool is_tab = parser->buffer.pointer && *parser->buffer.pointer == '\t';
    const char *hint = is_tab ? " (indent with spaces, not tabs)"
                       : strstr(state->source->chars, "\xC2\xA0")
                           ? " (it has no-break spaces; retype them as plain ones)"
                           : "";
    return BAD_INPUT(state->why, origin_of(state, parser->problem_mark), "not valid YAML%s: %s%s%s",
                     hint, parser->problem, parser->context ? " " : "",
                     parser->context ? parser->context : "");
}

static status advance(loader *state)
{
    yaml_event_delete(&state->event);
    return yaml_parser_parse(&state->parser, &state->event) ? STATUS_OK : refuse_syntax(state);
}

static status count_nodes(loader *state, size_t added, size_t depth, origin at)
{
    state->nodes += added;
    state->deepest = depth > state->deepest ? depth : state->deepest;
    if (depth > MOST_YAML_DEPTH) {
        return BAD_INPUT(state->why, at, "this is nested more than %d deep", MOST_YAML_DEPTH);
    }
    if (state->nodes > MOST_YAML_NODES) {
        return BAD_INPUT(state->why, at,
                         "with its aliases expanded, this holds more than %d values",
                         MOST_YAML_NODES);
    }
    return STATUS_OK;
}

static status follow_alias(loader *state, size_t depth, origin at, const value **node)
{
    const char *name = (const char *)state->event.data.alias.anchor;
    for (size_t i = state->anchor_count; i-- > 0;) {
        const anchor *known = &state->anchors[i];
        if (text_equal(known->name, name)) {
            if (!known->node) {
                return BAD_INPUT(state->why, at, "the alias *%s is inside its own anchor", name);
            }
            *node = known->node;
            return count_nodes(state, known->size, depth + known->height, at);
        }
    }
    return BAD_INPUT(state->why, at, "no anchor &%s comes before this alias", name);
}

/* Adds the keys of a map, or of a list of maps, that `map` does not have. */
static status merge_into(loader *state, const value *merged, value *map)
{
    if (merged->kind == VALUE_SCALAR) {
        return BAD_INPUT(state->why, merged->at, "<< takes a map or a list of maps");
    }
    for (size_t i = 0; i < merged->count; i++) {
        const value_entry entry = merged->entries[i];
        if (merged->kind == VALUE_LIST) {
            TRY(merge_into(state, entry.item, map));
        } else if (!value_get(map, entry.key->text)) {
            value_append(state->memory, map, entry.key, entry.item);
        }
    }
    return STATUS_OK;
}

static status read_node(loader *state, size_t depth, const value **node);

static status read_map(loader *state, size_t depth, value *map)
{
    enum {
        MOST_KEYS = 1000
    };
    const value *merged = NULL;
    TRY(advance(state));
    while (state->event.type != YAML_MAPPING_END_EVENT) {
        value_entry entry;
        TRY(read_node(state, depth + 1, &entry.key));
        if (entry.key->kind != VALUE_SCALAR || map->count == MOST_KEYS) {
            return BAD_INPUT(state->why, entry.key->at, "a map takes up to %d keys of plain text",
                             MOST_KEYS);
        }
        const bool merges = text_equal(entry.key->text, "<<");
        if (merges ? merged != NULL : value_get(map, entry.key->text) != NULL) {
            return BAD_INPUT(state->why, entry.key->at, "the key '%s' is given twice",
                             entry.key->text);
        }
        TRY(advance(state));
        TRY(read_node(state, depth + 1, &entry.item));
        if (merges) {
            merged = entry.item;
        } else {
            value_append(state->memory, map, entry.key, entry.item);
        }
        TRY(advance(state));
    }
    return merged ? merge_into(state, merged, map) : STATUS_OK;
}

static status read_list(loader *state, size_t depth, value *list)
{
    TRY(advance(state));
    while (state->event.type != YAML_SEQUENCE_END_EVENT) {
        const value *item = NULL;
        TRY(read_node(state, depth + 1, &item));
        value_append(state->memory, list, NULL, item);
        TRY(advance(state));
    }
    return STATUS_OK;
}

static status read_content(loader *state, size_t depth, origin at, const value **node)
{
    const yaml_event_t *event = &state->event;
    TRY(count_nodes(state, 1, depth, at));
    if (event->type == YAML_SCALAR_EVENT) {
        *node = value_scalar(state->memory, (const char *)event->data.scalar.value, at);
        return strlen((*node)->text) == event->data.scalar.length
                   ? STATUS_OK
                   : BAD_INPUT(state->why, at, "text cannot hold a zero character");
    }
    const bool is_map = event->type == YAML_MAPPING_START_EVENT;
    value *container = value_new(state->memory, is_map ? VALUE_MAP : VALUE_LIST, at);
    *node = container;
    return is_map ? read_map(state, depth, container) : read_list(state, depth, container);
}

/* Reads the node that starts at the current event, and stops at its last. */
static status read_node(loader *state, size_t depth, const value **node)
{
    const yaml_event_t *event = &state->event;
    const origin at = origin_of(state, event->start_mark);
    if (event->type == YAML_ALIAS_EVENT) {
        return follow_alias(state, depth, at, node);
    }
    const yaml_char_t *name = event->type == YAML_SCALAR_EVENT ? event->data.scalar.anchor
                              : event->type == YAML_MAPPING_START_EVENT
                                  ? event->data.mapping_start.anchor
                                  : event->data.sequence_start.anchor;
    if (!name) {
        return read_content(state, depth, at, node);
    }
    const size_t place = state->anchor_count;
    const size_t nodes_before = state->nodes;
    const size_t deepest_before = state->deepest;
    APPEND(state->memory, anchor, state->anchors, state->anchor_count,
           ((anchor){.name = text_copy(state->memory, (const char *)name)}));
    state->deepest = depth;
    TRY(read_content(state, depth, at, node));
    state->anchors[place].node = *node;
    state->anchors[place].size = state->nodes - nodes_before;
    state->anchors[place].height = state->deepest - depth;
    return count_nodes(state, 0, deepest_before, at);
}

static status read_document(loader *state, const value **root)
{
    TRY(advance(state));
    TRY(advance(state));
    if (state->event.type == YAML_STREAM_END_EVENT) {
        return BAD_INPUT(state->why, IN_FILE(state->name), "the file is empty");
    }
    TRY(advance(state));
    TRY(read_node(state, 0, root));
    TRY(advance(state));
    TRY(advance(state));
    if (state->event.type != YAML_STREAM_END_EVENT) {
        return BAD_INPUT(state->why, origin_of(state, state->event.start_mark),
                         "a second document starts here, but a file holds one experiment");
    }
    return STATUS_OK;
}

static void close_loader(void *object)
{
    loader *state = object;
    yaml_event_delete(&state->event);
    yaml_parser_delete(&state->parser);
}

/* libyaml's functions return 0 when memory runs out. */
static int require(int outcome)
{
    if (outcome == 0) {
        context_abandon(STATUS_NO_MEMORY);
    }
    return outcome;
}

static status parse(const loader *start, const value **root)
{
    arena scratch = {0};
    loader *state = GUARDED(&scratch, loader, close_loader);
    *state = *start;
    require(yaml_parser_initialize(&state->parser));
    yaml_parser_set_input_string(&state->parser, (const unsigned char *)state->source->chars,
                                 state->source->length);
    const status outcome = read_document(state, root);
    arena_free(&scratch);
    return outcome;
}

status yaml_tree_read(arena *memory, const char *path, const char *name, const value **root,
                      problem *why)
{
    text source;
    TRY(file_read(memory, path, &source, why));
    loader state = {
        .memory = memory, .source = &source, .name = name, .has_lines = true, .why = why};
    return parse(&state, root);
}

status yaml_tree_parse(arena *memory, const char *name, const char *yaml, const value **root,
                       problem *why)
{
    text source = text_start(memory);
    text_add(&source, yaml);
    loader state = {.memory = memory, .source = &source, .name = name, .why = why};
    return parse(&state, root);
}

status yaml_tree_read_setting(arena *memory, const char *flag, const char *setting,
                              value_entry *parsed, problem *why)
{
    enum {
        LONGEST_SHOWN = 200 /* so that a message keeps room for its cause */
    };
    const char *equals = strchr(setting, '=');
    const origin at =
        IN_FILE(equals && strlen(setting) > LONGEST_SHOWN
                    ? text_format(memory, "%s %.*s=...", flag, (int)(equals - setting), setting)
                    : text_format(memory, "%s %s", flag, setting));
    if (!equals || equals == setting) {
        return BAD_INPUT(why, at, "expected KEY=VALUE");
    }
    parsed->key =
        value_scalar(memory, text_format(memory, "%.*s", (int)(equals - setting), setting), at);
    if (equals[1] != '[' && equals[1] != '{') {
        parsed->item = value_scalar(memory, equals + 1, at);
        return STATUS_OK;
    }
    return yaml_tree_parse(memory, at.file, equals + 1, &parsed->item, why);
}

typedef struct {
    text *written;
    const unsigned char *bytes;
    size_t count;
} chunk;

static void append_chunk(void *argument)
{
    const chunk *added = argument;
    text_add_bytes(added->written, (const char *)added->bytes, added->count);
}

/* libyaml must return by itself to free its document. Its type for this callback has no const. */
static int append_output(void *written, unsigned char *bytes, size_t count) /* NOLINT */
{
    return context_attempt(append_chunk, &(chunk){written, bytes, count}) == STATUS_OK;
}

typedef struct {
    arena *memory;
    yaml_document_t document;
    yaml_emitter_t emitter;
    bool has_document;
} writer;

static void close_writer(void *object)
{
    writer *state = object;
    if (state->has_document) {
        yaml_document_delete(&state->document);
    }
    yaml_emitter_delete(&state->emitter);
}

static int add_node(writer *state, const value *node)
{
    yaml_document_t *document = &state->document;
    if (node->kind == VALUE_SCALAR) {
        /* A path from the command line need not be UTF-8. */
        const char *valid = utf8_repair(state->memory, node->text);
        return require(yaml_document_add_scalar(document, NULL, (const yaml_char_t *)valid, -1,
                                                strchr(valid, '\n') ? YAML_LITERAL_SCALAR_STYLE
                                                                    : YAML_ANY_SCALAR_STYLE));
    }
    const bool is_flat = node->count == 0 || node->entries[0].item->kind != VALUE_MAP;
    const int added = require(
        node->kind == VALUE_MAP
            ? yaml_document_add_mapping(document, NULL, YAML_BLOCK_MAPPING_STYLE)
            : yaml_document_add_sequence(
                  document, NULL, is_flat ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE));
    for (size_t i = 0; i < node->count; i++) {
        const int item = add_node(state, node->entries[i].item);
        if (node->kind == VALUE_MAP) {
            require(yaml_document_append_mapping_pair(document, added,
                                                      add_node(state, node->entries[i].key), item));
        } else {
            require(yaml_document_append_sequence_item(document, added, item));
        }
    }
    return added;
}

char *yaml_tree_write(arena *memory, const value *root)
{
    text written = text_start(memory);
    arena scratch = {0};
    writer *state = GUARDED(&scratch, writer, close_writer);
    state->memory = &scratch;
    require(yaml_emitter_initialize(&state->emitter));
    state->has_document =
        require(yaml_document_initialize(&state->document, NULL, NULL, NULL, 1, 1));
    add_node(state, root);
    yaml_emitter_set_output(&state->emitter, append_output, &written);
    yaml_emitter_set_unicode(&state->emitter, 1);
    /* Dumping takes the document over. */
    state->has_document = false;
    require(yaml_emitter_dump(&state->emitter, &state->document));
    arena_free(&scratch);

    return written.chars;
}
