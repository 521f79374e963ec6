# For a package's own tests.

describe_verdicts <- function(verdicts) {
  level <- ifelse(is.na(verdicts$threshold), "", paste(" at", verdicts$threshold))
  note <- ifelse(is.na(verdicts$note) | verdicts$note == "", "", paste0("; ", verdicts$note))
  limits <- paste0(ifelse(is.na(verdicts$at_least), "", paste(", at least", verdicts$at_least)),
                   ifelse(is.na(verdicts$at_most), "", paste(", at most", verdicts$at_most)))
  sprintf("%s: %s on %s has %s%s = %.3g (%.3g to %.3g), against the %s%s%s", verdicts$verdict,
          verdicts$method, verdicts$scenario, verdicts$metric, level, verdicts$mean, verdicts$low,
          verdicts$high, verdicts$against, limits, note)
}

# Gives the `verdicts`, and the lines of `trouble`, which are none if all passed.
judge_quietly <- function(experiment, ...) {
  trouble <- NULL
  verdicts <- withCallingHandlers(
    check(experiment, ...),
    debench_message = function(notice) invokeRestart("muffleMessage"),
    debench_warning = function(cause) {
      trouble <<- conditionMessage(cause)
      invokeRestart("muffleWarning")
    }
  )
  details <- describe_verdicts(verdicts[verdicts$verdict != "pass", ])
  list(verdicts = verdicts, trouble = c(trouble, details))
}

expect_no_trouble <- function(judged) {
  testthat::expect(length(judged$trouble) == 0, paste(judged$trouble, collapse = "\n"))
  invisible(judged$verdicts)
}

expect_checks_pass <- function(experiment, ...) expect_no_trouble(judge_quietly(experiment, ...))

expect_calibrated <- function(method, scenarios = NULL, level = 0.05, at_most = 1.2 * level,
                              replicates = 100, ..., set = NULL) {
  label <- if (is.symbol(substitute(method))) deparse(substitute(method)) else "method"
  limit <- function(metric) list(metric = metric, threshold = level, at_most = at_most)
  own <- list(
    replicates = replicates,
    methods = structure(list(method), names = if (is.function(method)) label),
    checks = list(limit("efdr"), limit("type1"))
  )
  judged <- if (is.null(scenarios)) {
    judge_quietly("fair-tests", ..., set = c(own, set))
  } else {
    judge_quietly(c(own, list(scenarios = scenarios)), ..., set = set)
  }
  idle <- query(judged$verdicts, "idle_methods")$method
  judged$trouble <- c(judged$trouble, sprintf("%s finds almost none of the DE genes", idle))
  expect_no_trouble(judged)
}
