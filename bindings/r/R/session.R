# The state of a session that can change a function's answer, though it is no variable: the options,
# the locale, the kind of random numbers and the environment variables. A worker inherits only the
# last by itself.

# These belong to the console.
console_options <- c("browser", "debench.progress", "debench.threads", "device", "echo", "editor",
                     "error", "pager", "try.outFile", "viewer", "warning.expression", "width")

# R's own functions compute otherwise under these.
computing_options <- c("contrasts", "digits", "encoding", "matprod", "na.action", "OutDec",
                       "scipen", "stringsAsFactors", "ts.eps", "warn")

locale_categories <- c("LC_COLLATE", "LC_CTYPE", "LC_TIME")

by_name <- function(values) values[order(as.character(names(values)), method = "radix")]

is_plain_data <- function(value) {
  if (is.list(value)) all(vapply(unclass(value), is_plain_data, NA)) else is.atomic(value)
}

is_users_function <- function(value) identical(environment(value), globalenv())

session_options <- function() {
  all <- options()
  # A warning that R held back would miss its task.
  all$warn <- max(1, all$warn)
  by_name(all[!names(all) %in% console_options])
}

# The options and environment variables whose names are among `words`.
settings_named <- function(words) {
  all <- session_options()
  variables <- Sys.getenv(words, unset = NA, names = TRUE)
  c(all[names(all) %in% words], by_name(as.list(variables[!is.na(variables)])))
}

# The options that may act on code that does not name them. A package's start with its name.
options_in_effect <- function(packages) {
  all <- session_options()
  is_of_one <- sub("[._].*", "", names(all)) %in% sub("[._].*", "", packages)
  all[names(all) %in% computing_options | is_of_one | vapply(all, is_users_function, NA)]
}

general_state <- function() {
  list(locale = vapply(locale_categories, Sys.getlocale, ""), random = RNGkind())
}

# `wanted` names the options that go whatever they hold. Of the others, those that hold functions or
# environments are the hooks of an editor or a package, which could not work in another process.
session_state <- function(wanted) {
  all <- session_options()
  c(general_state(), list(options = all[names(all) %in% wanted | vapply(all, is_plain_data, NA)]))
}

# Returns a function that undoes it, so that no task is left with the state of another.
enter_session <- function(state, seed) {
  set_locale <- function(locale) Map(Sys.setlocale, names(locale), locale)
  before <- general_state()
  set_locale(state$locale)
  # R warns of its old way to sample each time that it is chosen.
  suppressWarnings(set.seed(seed, state$random[1], state$random[2], state$random[3]))
  own_options <- options(state$options)
  function() {
    options(own_options)
    set_locale(before$locale)
  }
}
