# An R function in an experiment becomes the command of a worker, which R/worker.R is.
#
# The words of a command are part of what its results are filed under, and of a simulator's seeds.
# So they hold no path. They hold the function's fingerprint, which names a file in the folder of
# the environment variable DEBENCH_R_FUNCTIONS.

# The arguments that a function may ask for. A method's first argument gets the counts.
offered_arguments <- list(
  method = c("samples", "group", "design", "tested", "formula", "seed"),
  simulator = c("seed", "replicate")
)

arguments_of <- function(fn, role) {
  arguments <- as.list(formals(args(fn)))
  if (role == "method" && length(arguments) == 0) {
    refuse("a method needs an argument for the counts")
  }
  if (role == "method") arguments <- arguments[-1]
  arguments[names(arguments) != "..."]
}

without_defaults <- function(arguments) {
  names(arguments)[vapply(arguments, function(default) identical(deparse(default), ""), NA)]
}

# With a default, an argument of that name is the function's own.
asks_for_cells <- function(arguments) "cells" %in% without_defaults(arguments)

check_arguments <- function(arguments, role, keys) {
  unknown <- setdiff(without_defaults(arguments), c(offered_arguments[[role]], keys))
  if (length(unknown) > 0) {
    refuse("the ", role, "'s argument '", unknown[1], "' has no value; give it one beside the ",
           "function, or ask for one of: ", toString(offered_arguments[[role]]))
  }
}

# How a value is written in the experiment, and so in the names of a sweep.
value_label <- function(value) paste(scalar_texts(value), collapse = "x")

# Returns the name of the file. Functions that differ in what no fingerprint sees get a file each.
save_function <- function(fn, needs, role, fixed, choices, folder) {
  # A function can be read only once its package is loaded, so it is serialised on its own.
  parcel <- serialize(c(list(fn = fn, fixed = fixed), needs[c("globals", "session")]), NULL)
  saved <- list(parcel = parcel, choices = choices, packages = needs$packages,
                namespaces = needs$namespaces, sources = packages_in_development(),
                folder = getwd(), versions = versions_of(needs$named))
  # A simulator's seeds must not depend on a machine's locale. The library files its results under
  # its first dataset too, which shows what the rest of the session's state does to it.
  fingerprint <- if (role == "method") needs$full_fingerprint else needs$fingerprint
  dir.create(folder, showWarnings = FALSE)
  path <- file.path(folder, paste0("function-", fingerprint))
  while (file.exists(path) && !identical(readRDS(path)$parcel, parcel)) path <- paste0(path, "+")
  if (file.exists(path)) saved$choices <- c(choices, readRDS(path)$choices)
  saveRDS(saved, path, compress = FALSE)
  basename(path)
}

# Gives the `entry` with labels for the values of these keys, and the `choices` that they stand for.
with_labels <- function(entry, keys, swept) {
  choices <- list()
  for (key in keys) {
    section <- if (key %in% names(entry[["vary"]])) "vary" else "sweep"
    values <- if (key %in% swept) as.list(entry[[section]][[key]]) else entry[key]
    # The library picks the numbers of a range.
    if (section == "vary" && "from" %in% names(values)) next
    labels <- vapply(values, value_label, "", USE.NAMES = FALSE)
    choices[paste0(key, "=", labels)] <- values
    if (key %in% swept) entry[[section]][[key]] <- as.list(labels) else entry[[key]] <- labels
  }
  list(entry = entry, choices = choices)
}

# Gives the entry of a method or a scenario with a command that serves `fn`. The entry's keys that
# are arguments of the function reach it, as the R values that they are here.
with_worker <- function(entry, fn, role, folder) {
  arguments <- arguments_of(fn, role)
  keys <- c(names(entry), names(entry[["sweep"]]), names(entry[["vary"]]))
  if (role == "method" && asks_for_cells(arguments) && !"cells" %in% keys) {
    entry[["takes_cells"]] <- TRUE
    arguments[["cells"]] <- NULL
  }
  own <- setdiff(names(arguments), offered_arguments[[role]])
  swept <- intersect(own, c(names(entry[["sweep"]]), names(entry[["vary"]])))
  given <- setdiff(intersect(own, names(entry)), swept)
  check_arguments(arguments, role, c(swept, given))

  # What has no short label stays out of the experiment, and travels with the function.
  fixed <- Filter(function(value) !is.atomic(value) || length(value) != 1 || is.na(value),
                  entry[given])
  entry[names(fixed)] <- NULL
  keys <- setdiff(c(given, swept), names(fixed))
  labelled <- with_labels(entry, keys, swept)
  entry <- labelled$entry
  inputs <- if (role == "method") {
    c("{counts}", "{tested}", if ("formula" %in% names(arguments)) "{design}" else "none")
  } else {
    "{replicate}"
  }
  needs <- capture(list(fn, fixed))
  entry[["command"]] <- c("Rscript", "--vanilla", "-e", sprintf("debench:::serve_%s()", role),
                          save_function(fn, needs, role, fixed, labelled$choices, folder),
                          "{seed}", "{output}", inputs, sprintf("%s={%s}", keys, keys))
  entry[["source_code"]] <- source_of(fn, needs$helpers)
  entry[["worker"]] <- entry[["worker"]] %||% TRUE
  entry[["typed_tables"]] <- TRUE
  entry
}

# Sets what workers must inherit, and returns a function that undoes it.
prepare_for_workers <- function(folder) {
  libraries <- unique(c(.libPaths(), dirname(system.file(package = "debench"))))
  wanted <- c(DEBENCH_R_FUNCTIONS = folder, R_LIBS = paste(libraries, collapse = ":"), R_TESTS = "",
              PATH = paste(R.home("bin"), Sys.getenv("PATH"), sep = ":"))
  before <- Sys.getenv(names(wanted), unset = NA)
  do.call(Sys.setenv, as.list(wanted))
  function() {
    Sys.unsetenv(names(before)[is.na(before)])
    do.call(Sys.setenv, as.list(before[!is.na(before)]))
  }
}
