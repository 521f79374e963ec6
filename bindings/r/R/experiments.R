# Running experiments, and reading their results.

simulate <- function(experiment, scenario = NULL, replicate = NULL, ..., set = NULL,
                     threads = NULL) {
  # Attaching the package masks stats::simulate, so a fitted model is passed on to it.
  if ("object" %in% ...names() || is.object(experiment) && !is.character(experiment)) {
    by_position <- intersect(c("experiment", "scenario", "replicate"), names(match.call()))
    arguments <- c(unname(mget(by_position)), list(...))
    return(do.call(stats::simulate, arguments, quote = TRUE, envir = parent.frame()))
  }
  # The library reads a whole experiment, though it runs no method here.
  if (is.list(experiment)) {
    if ("simulator" %in% names(experiment)) experiment <- list(scenarios = experiment)
    experiment[["methods"]] <- experiment[["methods"]] %||% "all"
  }
  given <- list(scenario = scenario, replicate = replicate, ...)
  answer <- stop_unless_ok(call_on_experiment("simulate", experiment, set, given, threads))
  if (!is.null(answer$cells)) {
    return(c(cells_of_answer(answer), answer$tables[c("samples", "truth")]))
  }
  if (is.null(answer$counts)) {
    return(invisible())
  }
  c(answer["counts"], answer$tables)
}

folder_of <- function(results) {
  folder <- if (is_string(results)) results else attr(results, "folder")
  if (is.null(folder)) {
    refuse("results must be what run, check or search returned, or their folder")
  }
  scalar_texts(folder)
}

with_folder_name <- function(table, folder) structure(table, folder = normalizePath(folder))

summary_in <- function(folder) {
  sql <- "SELECT * FROM metric_summary ORDER BY scenario, metric, threshold, method"
  with_folder_name(query(folder, sql), folder)
}

query <- function(results, sql = "metric_summary") {
  if (!is_string(sql)) refuse("sql must be the name of a view, or one SELECT")
  stop_unless_ok(call_library("query", folder_of(results), list(sql = sql)))$tables$rows
}

finding <- function(results) {
  rows <- query(results, "finding")
  structure(as.character(rows$text), names = rows[["experiment"]] %||% rows$topic)
}

# With no folder of the user's, the report waits until it is asked for. That cannot be so for a
# folder of experiments, whose index leads only to the reports that the run drew.
run_into <- function(verb, experiment, out, set, options, threads) {
  if (!is.null(out) && !is_string(out)) refuse("out must be the path of a folder")
  may_be_folder <- verb == "run" && is_string(experiment) && !grepl("\\.ya?ml$", experiment)
  options$no_report <- options$no_report %||% (is.null(out) && !may_be_folder)
  options$out <- scalar_texts(out %||% tempfile("debench-results-"))
  c(call_on_experiment(verb, experiment, set, options, threads), folder = options$out)
}

run <- function(experiment, out = NULL, ..., set = NULL, threads = NULL) {
  answer <- run_into("run", experiment, out, set, list(...), threads)
  stop_unless_ok(answer, folder = answer$folder)
  summary_in(answer$folder)
}

# What a check or a search found is a warning, and not an error.
verdicts_of <- function(answer, table) {
  verdicts <- answer$tables[[table]]
  if (is.null(verdicts) || !answer$status %in% c(1, 3)) {
    stop_unless_ok(answer, folder = answer$folder)
  } else {
    classes <- c(status_classes[answer$status], "debench_warning", "warning")
    warning(condition_of(classes, answer$message))
  }
  with_folder_name(verdicts, answer$folder)
}

check <- function(experiment, out = NULL, baseline = NULL, ..., set = NULL, threads = NULL) {
  given <- list(baseline = if (!is.null(baseline)) folder_of(baseline), ...)
  verdicts_of(run_into("check", experiment, out, set, given, threads), "check_results")
}

search <- function(experiment, out = NULL, ..., set = NULL, threads = NULL) {
  # Attaching the package masks base::search, which takes no argument.
  if (nargs() == 0) {
    return(base::search())
  }
  verdicts_of(run_into("search", experiment, out, set, list(...), threads), "failures")
}

report <- function(results, ..., browse = interactive()) {
  folder <- folder_of(results)
  stop_unless_ok(call_library("report", folder, list(...)))
  has_store <- file.exists(file.path(folder, "results.sqlite"))
  page <- normalizePath(file.path(folder, if (has_store) "report.html" else "index.html"))
  if (browse) utils::browseURL(page)
  invisible(page)
}

export_results <- function(results, format, out, ...) {
  stop_unless_ok(call_library("export", folder_of(results), list(format = format, out = out, ...)))
  invisible(out)
}

merge_results <- function(parts, out, ...) {
  folders <- vapply(parts, folder_of, "", USE.NAMES = FALSE)
  answer <- call_library("merge", options = list(part = folders, out = out, ...))
  if (!is.null(answer$tables$failures)) {
    return(verdicts_of(c(answer, folder = out), "failures"))
  }
  stop_unless_ok(answer)
  summary_in(out)
}
