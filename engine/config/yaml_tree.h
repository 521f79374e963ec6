/* Between YAML text and value trees. */
#ifndef DEBENCH_CONFIG_YAML_TREE_H
#define DEBENCH_CONFIG_YAML_TREE_H

#include "base/value.h"

enum {
    MOST_YAML_DEPTH = 32,
    MOST_YAML_NODES = 1000000 /* once aliases are expanded */
};

/* Reads one document, with anchors and merge keys. Refuses repeated keys, aliases to a node that
 * holds them, and documents past the limits above. Messages call the file `name`. */
MUST_CHECK status yaml_tree_read(arena *memory, const char *path, const char *name,
                                 const value **root, problem *why);

/* The same from text. */
MUST_CHECK status yaml_tree_parse(arena *memory, const char *name, const char *yaml,
                                  const value **root, problem *why);

/* Splits a command-line KEY=VALUE. A value that starts with [ or { is YAML; any other is taken as
 * it stands. `flag` names the source in messages. */
MUST_CHECK status yaml_tree_read_setting(arena *memory, const char *flag, const char *setting,
                                         value_entry *parsed, problem *why);

char *yaml_tree_write(arena *memory, const value *root);

#endif
