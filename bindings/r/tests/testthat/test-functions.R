test_that("a method gets the dataset and the model, and may answer in several shapes", {
  scenario$baseline <- c(group = "B")
  by_model <- function(y, design, tested, group, samples, formula) {
    stopifnot(levels(group)[1] == "B", identical(rownames(samples), colnames(y)),
              all.vars(formula) == "group")
    effects <- qr.coef(qr(design), t(log2(y + 1)))[tested, ]
    table <- data.frame(P.Value = 1 / (1 + unname(effects)^2), logFC = unname(effects))
    table[order(table$P.Value), ]
  }
  results <- run_methods(list(by_model = by_model, named = function(y) rev(1 / (1 + y[, 1]))),
                         scenario)
  stored <- split(query(results, "gene_results"), ~method)
  logs <- unname(log2(counts + 1))
  expect_equal(stored$by_model$log2fc, rowMeans(logs[, 1:4]) - rowMeans(logs[, 5:8]))
  expect_identical(stored$named$pvalue, unname(1 / (1 + counts[, 1])))
})

test_that("an answer in another order finds its genes under any heading, and may be printed", {
  file <- basename(save_table(data.frame(offset = 1)))
  before <- setwd(tempdir())
  on.exit(setwd(before))
  answer <- function(counts, shape) {
    pvalues <- print(sort(1 / (read.delim(file)$offset + counts[, 1])))
    switch(shape,
      column = data.frame(ID = names(pvalues), pvalue = unname(pvalues)),
      sapply = sapply(names(pvalues), function(gene) c(p.value = pvalues[[gene]])),
      matrix = as.matrix(pvalues)
    )
  }
  results <- run_methods(list(command = answer,
                              sweep = list(shape = c("column", "sapply", "matrix"))))
  stored <- split(query(results, "gene_results"), ~method)
  expect_identical(unname(lapply(stored, `[[`, "pvalue")),
                   rep(list(unname(1 / (1 + counts[, 1]))), 3))
})

test_that("workers run at once, and give the same as one does", {
  meeting <- tempfile()
  dir.create(meeting)
  tally <- 0
  random <- function(counts, partners) {
    file.create(file.path(meeting, Sys.getpid()))
    for (i in 1:3000) if (length(dir(meeting)) < partners) Sys.sleep(0.01)
    stopifnot(length(dir(meeting)) >= partners)
    tally <<- tally + 1
    runif(nrow(counts))^tally
  }
  set.seed(1)
  before <- .Random.seed
  two <- run_methods(list(command = random, partners = 2), replicates = 6, threads = 2)
  one <- run_methods(list(command = random, partners = 1), replicates = 6)
  expect_identical(two$mean, one$mean)
  expect_identical(.Random.seed, before)
})

test_that("a function brings its globals and packages, and resumes in another session", {
  session <- bquote({
    library(splines)
    scale <- .(quote(as.numeric(Sys.getenv("SCALE"))))
    unrelated <- Sys.time()
    counts <- Sys.time()
    weigh <- function(x) UseMethod("weigh")
    assign("weigh.default", function(x) x * ncol(ns(1:9, df = 2)))
    helper <- function() weigh(scale)
    make <- function(offset) {
      function(counts) {
        scale <- scale + offset
        rep(1 / (scale + do.call("helper", list())), nrow(counts))
      }
    }
    experiment <- list(replicates = 1, scenarios = .(scenario), methods = make(1))
    results <- withCallingHandlers(
      debench::run(experiment, .(tempfile()), no_report = TRUE, threads = 1),
      message = function(notice) {
        cat(grep("computed", conditionMessage(notice), value = TRUE))
        invokeRestart("muffleMessage")
      }
    )
    cat(1 / debench::query(results, "gene_results")$pvalue[1], exists(".Random.seed"), fill = TRUE)
  })
  with_scale <- function(scale) {
    Sys.setenv(SCALE = scale)
    on.exit(Sys.unsetenv("SCALE"))
    paste(in_new_session(session), collapse = " ")
  }
  expect_match(with_scale(3), "computed 1 of 1 .* 10 FALSE")
  expect_match(with_scale(3), "computed 0 of 1 .* 10 FALSE")
  expect_match(with_scale(5), "computed 1 of 1 .* 16 FALSE")
})

test_that("a simulator gets its own keys as R values, and its factor keeps its baseline", {
  mine <- function(sizes, effect, means) {
    group <- factor(rep(c("wild", "mutant"), sizes), c("wild", "mutant"))
    de <- seq_along(means) <= 20
    expected <- means * effect^outer(de, group == "mutant")
    list(counts = matrix(rpois(length(expected), expected), length(means)), samples = group,
         truth = data.frame(de = de, log2fc = de * log2(effect)))
  }
  own <- list(simulator = mine, effect = 4, means = rep(500, 200),
              sweep = list(sizes = list(c(3, 5))))
  results <- run_methods("voom", list(own = own))
  expect_identical(unique(results$scenario), "own/sizes=3x5")
  stored <- query(results, "gene_results")
  expect_equal(mean(stored$log2fc[stored$de == 1]), 2, tolerance = 0.05)

  drawn <- quietly(simulate(own))
  expect_identical(dim(drawn$counts), c(200L, 8L))
  expect_identical(pvalues(drawn$counts, drawn$samples, filter = "none"), stored$pvalue)
})

test_that("functions that look alike are kept apart", {
  make <- function(hidden) {
    force(hidden)
    function(counts) rep(get("hidden"), nrow(counts))
  }
  stored <- query(run_methods(list(a = make(0.25), b = make(0.5))), "gene_results")
  expect_identical(lapply(split(stored$pvalue, stored$method), unique), list(a = 0.25, b = 0.5))
})

test_that("a function's error, and a wrong answer, are named", {
  expect_error(run_methods(list(mine = function(counts) stop("no convergence"))),
               "mine, on replicate 1 of gamma-poisson: .*no convergence", class = "debench_failed")
  expect_error(run_methods(function(counts) c(0.1, 0.2)), "2 values for 300 genes")
  expect_error(run_methods(function(counts, condition) 1), "'condition' has no value",
               class = "debench_bad_input")
})

test_that("a failed function's task holds no command to replay it", {
  cause <- expect_error(run_methods(function(counts) stop("no convergence")))
  expect_match(query(cause$folder, "task_log")$message, "no convergence$")
})

test_that("a method gets each column of the samples with its type, and every bit of the counts", {
  samples$dose <- factor(rep(c(10, 0.5, 2, 2), 2), c(2, 10, 0.5))
  samples$age <- 1:8 / 3
  seen <- tempfile()
  keep <- function(counts, samples) {
    saveRDS(list(counts, samples), seen)
    runif(nrow(counts))
  }
  run_methods(keep, list(simulator = "table", counts = counts + 1 / 3, samples = samples), 1)
  expect_identical(readRDS(seen), list(counts + 1 / 3, `rownames<-`(samples, samples$sample)))
})

test_that("a package that is only loaded from its sources can be tested", {
  skip_if_not_installed("pkgload")
  folder <- file.path(tempfile(), "draft")
  dir.create(file.path(folder, "R"), recursive = TRUE)
  writeLines(c("Package: draft", "Version: 1.0"), file.path(folder, "DESCRIPTION"))
  writeLines("export(method)", file.path(folder, "NAMESPACE"))
  writeLines(c("method <- function(counts) rep(hidden, nrow(counts))", "hidden <- 0.25"),
             file.path(folder, "R", "method.R"))
  pkgload::load_all(folder, attach = FALSE, quiet = TRUE)
  on.exit(unloadNamespace("draft"))
  results <- run_methods(getExportedValue("draft", "method"))
  expect_identical(unique(query(results, "gene_results")$pvalue), 0.25)
})
