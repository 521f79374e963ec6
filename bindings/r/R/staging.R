# Turns an experiment that holds R's containers and functions into one of plain values and tables.

stage_study <- function(entry) {
  counts <- entry[["counts"]]
  is_held <- !is.null(counts) && !is.character(counts) && !is_held_cells(counts)
  if (is_held && has_cells(counts, entry)) {
    entry[["counts"]] <- held_cells(counts)
    entry[["samples"]] <- as_sheet(entry[["samples"]])
  } else if (is_table(entry[["counts"]]) || is_tximport_list(entry[["counts"]])) {
    study <- as_study(entry[["counts"]], entry[["samples"]], entry[["design"]])
    study$counts <- counts_for_experiment(study, entry[["ignore_lengths"]])
    entry[["ignore_lengths"]] <- NULL
    # The other simulators make their own groups, which a container's design does not speak of.
    parts <- c("counts", "samples", if (identical(entry[["simulator"]], "table")) "design")
    entry[parts] <- study[parts]
  }
  without_nulls(entry)
}

listed_values <- function(values, key) {
  if (key == "group_sizes" && identical(values, "auto")) {
    return(values)
  }
  unname(if (is_formula(values)) list(values) else as.list(plain_numbers(values)))
}

# R has no scalars, so one value may stand for a list of one. `owner` is the method or simulator.
with_lists <- function(entry, owner = NULL) {
  takes_list <- c("thresholds", "cutoffs", "depends", "methods", "keep_counts")
  if (is_string(owner)) {
    known <- catalogue()$options
    takes_list <- c(takes_list, known$name[known$owner == owner & grepl("^a list", known$expects)])
  }
  # A key of `set` may be a path, such as scenarios.NAME.sweep.genes.
  for (key in names(entry)) {
    last <- sub(".*\\.", "", key)
    is_one <- is.atomic(entry[[key]]) && length(entry[[key]]) == 1
    if (is_one && (last %in% takes_list || grepl("(^|\\.)sweep\\.", key))) {
      entry[[key]] <- listed_values(entry[[key]], last)
    }
  }
  if (!is.null(entry[["sweep"]])) {
    entry[["sweep"]] <- Map(listed_values, entry[["sweep"]], names(entry[["sweep"]]))
  }
  entry
}

stage_method <- function(entry, label, folder) {
  if (!is.list(entry) && !is.function(entry) && !nzchar(label)) {
    return(entry)
  }
  if (!is.list(entry)) entry <- list(name = entry)
  if (nzchar(label)) entry[["label"]] <- entry[["label"]] %||% label
  entry <- with_lists(entry, entry[["name"]])
  for (key in c("name", "command")) {
    fn <- entry[[key]]
    if (is.function(fn)) {
      entry[[key]] <- NULL
      entry <- with_worker(entry, fn, "method", folder)
    }
  }
  entry
}

stage_scenario <- function(entry, name, folder) {
  if (!is.list(entry)) entry <- list(simulator = entry)
  if (nzchar(name)) entry[["name"]] <- entry[["name"]] %||% name
  entry <- with_lists(entry, entry[["simulator"]])
  fn <- entry[["simulator"]]
  if (is.function(fn)) {
    entry[["simulator"]] <- "command"
    entry <- with_worker(entry, fn, "simulator", folder)
  }
  stage_study(entry)
}

# One entry need not be wrapped in a list. It is known by having one of `keys`.
as_entries <- function(entries, keys) {
  if (is.function(entries) || any(keys %in% names(entries))) list(entries) else as.list(entries)
}

# Stages the top-level keys of an experiment, or those of `set`.
stage_keys <- function(keys, folder) {
  stage_each <- function(entries, stage) {
    unname(Map(stage, entries, names(entries) %||% character(length(entries)), folder))
  }
  if (length(keys[["methods"]]) > 0) {
    methods <- as_entries(keys[["methods"]], c("name", "command"))
    keys[["methods"]] <- stage_each(methods, stage_method)
  }
  if (length(keys[["scenarios"]]) > 0) {
    keys[["scenarios"]] <- stage_each(as_entries(keys[["scenarios"]], "simulator"), stage_scenario)
  }
  if (length(keys[["checks"]]) > 0) keys[["checks"]] <- as_entries(keys[["checks"]], "metric")
  if (length(keys[["metrics"]]) > 0) keys[["metrics"]] <- as_entries(keys[["metrics"]], "query")
  if (length(keys[["figures"]]) > 0) keys[["figures"]] <- as_entries(keys[["figures"]], "id")
  if (length(keys[["claims"]]) > 0) keys[["claims"]] <- as_entries(keys[["claims"]], "id")
  stage_study(with_lists(keys))
}

call_on_experiment <- function(verb, experiment, set, options, threads) {
  if (!is_string(experiment) && !(is.list(experiment) && !is.null(names(experiment)))) {
    refuse("an experiment is a list, the path of a YAML file or the name of an installed one")
  }
  # It is made only if a function is saved there.
  folder <- tempfile("debench-")
  on.exit(unlink(folder, recursive = TRUE))
  input <- if (is.list(experiment)) stage_keys(experiment, folder) else scalar_texts(experiment)
  options$set <- if (is.list(set)) stage_keys(set, folder) else set
  if (dir.exists(folder)) {
    restore <- prepare_for_workers(folder)
    on.exit(restore(), add = TRUE)
  }
  call_library(verb, input, options, threads)
}
