/* The shell command that repeats a failed task by hand. It runs the debench program whichever host
 * ran the task, so this is the one place under the command line that spells its flags. There is
 * no such command, and these give NULL, if the dataset comes from what a host holds in memory. */
#ifndef DEBENCH_RUN_REPLAY_H
#define DEBENCH_RUN_REPLAY_H

#include "config/replicate.h"

/* Only writes the dataset, or if a name is given, that one of its cell types. */
char *replay_dataset(arena *memory, const plan *experiment, const replicate_data *input,
                     const char *cell_type_name);

/* `command` is the method's, as a shell would need it typed. */
char *replay_command(arena *memory, const plan *experiment, const replicate_data *input,
                     const char *cell_type_name, const options *of_method, const char *command);

#endif
