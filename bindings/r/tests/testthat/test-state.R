# A worker must answer as the session would.

with_options <- function(values, code) {
  before <- options(values)
  on.exit(options(before))
  code
}

answer_of <- function(method) query(run_methods(method, replicates = 1), "gene_results")$pvalue

test_that("a worker has the session's options", {
  by_lm <- function(counts, group) {
    fitted <- lm(t(log1p(counts)) ~ group)
    unname(1 / (1 + coef(fitted)[2, ]^2)) / getOption("my.divisor", identity)(1)
  }
  wanted <- list(contrasts = c("contr.sum", "contr.poly"), my.divisor = function(x) 2 * x,
                 OutDec = ",")
  with_options(wanted, expect_equal(answer_of(by_lm), by_lm(counts, samples$group)))
})

test_that("a worker has the session's collation and kind of random numbers", {
  collation <- Sys.getlocale("LC_COLLATE")
  kinds <- RNGkind("L'Ecuyer-CMRG", "Box-Muller")
  on.exit(RNGkind(kinds[1], kinds[2]))
  on.exit(Sys.setlocale("LC_COLLATE", collation), add = TRUE)
  other <- if (collation == "C") "C.UTF-8" else "C"
  skip_if(suppressWarnings(Sys.setlocale("LC_COLLATE", other)) == "")
  reporter <- function(counts) {
    agrees <- c(RNGkind()[1:2] == c("L'Ecuyer-CMRG", "Box-Muller"),
                Sys.getlocale("LC_COLLATE") == other)
    rep_len(as.numeric(agrees), nrow(counts))
  }
  expect_identical(answer_of(reporter)[1:3], c(1, 1, 1))
})

test_that("a value keeps the methods of a package that the code does not name", {
  skip_if_not_installed("bit64")
  four <- bit64::as.integer64(4)
  expect_identical(unique(answer_of(function(counts) rep(1 / as.double(four), nrow(counts)))), 0.25)
})

test_that("stored answers last until state that may matter changes", {
  # No answer changes, so only the fingerprint can tell.
  method <- function(counts) {
    list(getOption("my.cutoff"), Sys.getenv("MY_MODE"), splines::ns)
    1 / (1 + counts[, 1])
  }
  out <- tempfile()
  is_computed <- function(...) {
    experiment <- list(replicates = 1, scenarios = scenario, methods = method)
    notices <- with_options(list(...), capture_messages(run(experiment, out, no_report = TRUE)))
    any(grepl("computed 1 of 1", notices))
  }
  expect_true(is_computed())
  expect_false(is_computed(width = 50, unrelated = 1, debench.threads = 1))
  expect_true(is_computed(contrasts = c("contr.sum", "contr.poly")))
  expect_true(is_computed(my.cutoff = 0.1))
  expect_true(is_computed(splines.knots = 3))
  Sys.setenv(MY_MODE = "strict")
  on.exit(Sys.unsetenv("MY_MODE"))
  expect_true(is_computed())
  kinds <- RNGkind("Wichmann-Hill")
  on.exit(RNGkind(kinds[1]), add = TRUE)
  expect_true(is_computed())
})

test_that("a simulator gets the options, and keeps its seeds under those that it does not name", {
  mine <- function() {
    list(counts = matrix(rpois(400, getOption("my.mean", 20)), 100), samples = c(1, 1, 2, 2),
         truth = logical(100))
  }
  drawn <- function(...) with_options(list(...), quietly(simulate(list(simulator = mine)))$counts)
  expect_identical(drawn(digits = 3), drawn())
  expect_equal(mean(drawn(my.mean = 1000)), 1000, tolerance = 0.02)
})
