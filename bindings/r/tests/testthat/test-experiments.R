experiment <- list(replicates = 3, scenarios = scenario, methods = c("voom", "wilcoxon"))

test_that("a list gives what its file gives, whatever R's options for printing", {
  before <- options(OutDec = ",", scipen = -5, digits = 3)
  on.exit(options(before))
  file <- tempfile(fileext = ".yaml")
  writeLines(c("replicates: 2", "thresholds: [0.2]", "scenarios:",
               "- {name: 'a \"b\"', simulator: gamma-poisson, genes: 200, de_genes: 50,",
               "   design: ~ group, sweep: {group_sizes: [[3, 3], [4, 4]], fold_change: [1.2345]}}",
               "methods: [voom, {name: edger-lrt, label: wide, prior_df: 1}]"), file)
  listed <- list(
    replicates = 2, thresholds = 0.2,
    scenarios = list(`a "b"` = list(
      simulator = "gamma-poisson", genes = 200, de_genes = 50, design = ~group,
      sweep = list(group_sizes = list(c(3, 3), c(4, 4)), fold_change = 1.2345)
    )),
    methods = list("voom", wide = list(name = "edger-lrt", prior_df = 1))
  )
  expect_identical(as.list(quietly(run(listed)))[1:7], as.list(quietly(run(file)))[1:7])
})

test_that("simulate gives the dataset that a run uses", {
  results <- quietly(run(experiment))
  stored <- query(results, "SELECT * FROM gene_results WHERE method = 'voom'")
  expect_identical(stored$pvalue, pvalues(counts, samples, filter = "none"))
  expect_identical(stored$de, dataset$truth$de)
  expect_identical(dim(simulate("quickstart", "shapes/shape=0", set = list(genes = 150))$truth),
                   c(150L, 3L))
})

test_that("an experiment takes tables in memory, and paths from the current folder", {
  samples$group <- factor(samples$group, c("B", "A"))
  truth <- transform(dataset$truth, log2fc = -log2fc)
  table <- list(simulator = "table", counts = counts, samples = samples, true_genes = truth)
  results <- quietly(run(list(scenarios = table, methods = "voom")))
  expect_identical(query(results, "gene_results")$log2fc,
                   quietly(analyze(counts, samples, filter = "none"))$log2fc)

  before <- setwd(tempdir())
  on.exit(setwd(before))
  file <- basename(save_table(data.frame(gene = rownames(counts), counts)))
  from <- function(counts) {
    quietly(simulate(list(simulator = "resample", counts = counts, group_sizes = c(3, 3))))
  }
  expect_identical(from(file), from(counts))
})

test_that("a baseline is kept under a heading in another letter case", {
  sheet <- data.frame(Group = factor(samples$group, c("B", "A")), batch = 1:2,
                      row.names = samples$sample)
  table <- list(simulator = "table", counts = counts, samples = sheet)
  results <- quietly(run(list(scenarios = table, methods = "voom")))
  expect_identical(query(results, "gene_results")$log2fc,
                   quietly(analyze(counts, sheet, filter = "none"))$log2fc)
})

test_that("a factor keeps all its order through set and a sweep, but not in drawn groups", {
  samples$group <- factor(samples$group, c("B", "A"))
  samples$dose <- factor(rep(c(10, 0.5, 2, 2), 2), c(2, 10, 0.5))
  table <- list(simulator = "table", sweep = list(design = list(~group, ~dose)))
  drawn <- function(name) {
    quietly(simulate(table, name, set = list(counts = counts, samples = samples)))$samples
  }
  expect_identical(drawn("table/design=~ group")$group, samples$group)
  expect_identical(drawn("table/design=~ dose")$dose, samples$dose)

  resampled <- list(simulator = "resample", counts = counts, samples = samples,
                    group_sizes = c(4, 4), design = ~ real_group + group)
  expect_identical(levels(quietly(simulate(resampled))$samples$group), c("A", "B"))
})

test_that("a container's design is not that of the groups that are drawn from it", {
  skip_if_not_installed("SummarizedExperiment")
  sheet <- data.frame(condition = samples$group, row.names = samples$sample)
  container <- SummarizedExperiment::SummarizedExperiment(counts, colData = sheet)
  attr(container, "design") <- ~condition
  from <- function(...) quietly(simulate(list(simulator = "resample", group_sizes = c(3, 3), ...)))
  expect_identical(from(counts = container), from(counts = counts, samples = sheet))
})

test_that("shards merge, and results are exported and reported", {
  parts <- lapply(c("1/2", "2/2"), function(shard) quietly(run(experiment, shard = shard)))
  whole <- quietly(merge_results(parts, tempfile(), no_report = TRUE))
  expect_identical(whole$mean, quietly(run(experiment))$mean)
  exported <- read.delim(export_results(whole, "tsv", tempfile(fileext = ".tsv")))
  expect_equal(sort(exported$mean), sort(whole$mean))

  skip_if(Sys.which("gnuplot") == "")
  opened <- NULL
  before <- options(browser = function(page) opened <<- page)
  on.exit(options(before))
  report(whole, browse = TRUE)
  expect_match(readLines(opened), "wilcoxon", all = FALSE)
})

test_that("a folder of experiments gives all their results", {
  folder <- tempfile()
  dir.create(folder)
  for (name in c("a.yaml", "b.yaml")) {
    writeLines("{scenarios: [{simulator: gamma-poisson, genes: 99}], methods: [voom]}",
               file.path(folder, name))
  }
  expect_identical(unique(quietly(run(folder, no_report = TRUE))$experiment), c("a", "b"))
})

test_that("a slip in a list is named, and no temporary file is", {
  experiment$scenarios$de_gens <- 5
  cause <- expect_error(run(experiment), "de_genes", class = "debench_bad_input")
  expect_false(grepl(tempdir(), conditionMessage(cause), fixed = TRUE))
  expect_error(run(3), "an experiment is a list")
  expect_error(query(data.frame()), "what run, check or search returned")
})

test_that("a check gives its verdicts, and warns unless all pass", {
  experiment$checks <- list(metric = "auc", at_least = 0.01)
  passed <- expect_silent(quietly(check(experiment)))
  expect_identical(passed$verdict, c("pass", "pass"))
  experiment$checks <- list(metric = "auc", at_most = 0.01)
  expect_warning(failed <- quietly(check(experiment, baseline = passed)), class = "debench_failed")
  expect_identical(subset(failed, against == "limit")$verdict, c("fail", "fail"))
  expect_true("baseline" %in% failed$against)
})

test_that("the expectation passes only what is shown to be calibrated", {
  expect_success(expect_calibrated("edger4-ql"))
  expect_failure(expect_calibrated("edger4-ql", replicates = 3), "inconclusive")
  eager <- function(counts) runif(nrow(counts))^2
  expect_failure(expect_calibrated(eager, scenario, replicates = 10, threads = 1),
                 "fail: eager on gamma-poisson has type1 at 0.05 = 0.2")
  expect_failure(expect_calibrated("edger-lrt"), "fail: edger-lrt on 3 v 3 has efdr")
  idle <- function(counts) rep(1, nrow(counts))
  expect_failure(expect_calibrated(idle, scenario), "idle finds almost none")
})

test_that("a search of functions finds the fault, and keeps their source and packages", {
  shifted <- function(shift, size) {
    means <- matrix(100 * size[1], 100, 8)
    if (shift > 0.45) means[1:30, 5:8] <- 3 * means[1:30, 5:8]
    list(counts = matrix(rpois(800, means), 100), samples = rep(c("a", "b"), each = 4),
         truth = logical(100))
  }
  compare <- function(first, second) 2 * pnorm(-abs(first - second) / sqrt(first + second))
  mine <- function(counts) {
    if (FALSE) testthat::skip()
    compare(rowSums(counts[, 1:4]), rowSums(counts[, 5:8]))
  }
  vary <- list(shift = c(from = 0, to = 1, step = 0.25), size = list(c(1, 1), c(2, 1)))
  space <- list(replicates = 2, search = list(datasets = 40), methods = list(mine = mine),
                scenarios = list(s = list(simulator = shifted, vary = vary)),
                checks = list(metric = "small", at_most = 0.1),
                metrics = list(name = "small", query = "SELECT avg(pvalue < 0.05) FROM genes"))
  expect_warning(failures <- quietly(search(space, threads = 2)), class = "debench_failed")
  expect_identical(failures$scenario, "s/shift=0.5")
  sources <- query(failures, "function_sources")
  expect_match(sources$source_code[sources$name == "mine"], "compare <- function ?\\(first")
  expect_match(query(failures, "program_log")$version,
               paste("testthat", packageVersion("testthat")))
  expect_identical(search(), base::search())
})

test_that("one value stands for a list of one, unless it is the word for a ladder of sizes", {
  planned <- list(target = list(power = 0.5, fdr = 0.1), replicates = 2, methods = "voom",
                  scenarios = list(simulator = "gamma-poisson", genes = 100, de_genes = 30,
                                   fold_change = 8, sweep = list(group_sizes = "auto")))
  expect_match(quietly(run(planned))$scenario, "group_sizes=3x3", all = FALSE)

  claim <- list(id = "one", description = "One", target = 1, query = "SELECT 1")
  kept <- list(replicates = 1, methods = "voom", claims = claim,
               scenarios = list(a = c(scenario, keep_counts = rownames(counts)[1])))
  results <- quietly(run(kept, set = list(scenarios.a.sweep.genes = 400)))
  expect_identical(unique(results$scenario), "a/genes=400")
})

test_that("a deleted experiment gives no rows", {
  folder <- tempfile()
  out <- tempfile()
  dir.create(folder)
  yaml <- "{replicates: 2, methods: voom, scenarios: [{simulator: gamma-poisson, genes: 50}]}"
  for (name in c("a.yaml", "b.yaml")) writeLines(yaml, file.path(folder, name))
  experiments <- function() unique(suppressMessages(run(folder, out, no_report = TRUE))$experiment)
  expect_equal(experiments(), c("a", "b"))
  unlink(file.path(folder, "b.yaml"))
  expect_equal(experiments(), "a")
})
