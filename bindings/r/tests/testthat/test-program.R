program <- function(...) {
  status <- system2(outside("DEBENCH_PROGRAM"), shQuote(c(...)), stdout = FALSE, stderr = FALSE)
  expect_identical(status, 0L)
}

# The program prints ten digits, but its store keeps every bit.
stored_by_program <- function(files, methods, keys = "filter: expressed") {
  experiment <- tempfile(fileext = ".yaml")
  writeLines(c(sprintf("scenarios: [{simulator: table, counts: '%s', samples: '%s', %s}]",
                       files[1], files[2], keys), sprintf("methods: [%s]", toString(methods))),
             experiment)
  out <- tempfile()
  program("run", experiment, "--out", out, "--no-report")
  query(out, "gene_results")
}

test_that("every method gives the program's numbers", {
  columns <- c("pvalue", "padj", "score")
  logs <- round(log2(counts + 0.5) * 64) / 64
  for (method in setdiff(catalogue()$methods$name, c("nebula", "cell-wilcoxon"))) {
    values <- if (method == "limma") logs else counts
    files <- c(save_table(data.frame(gene = rownames(values), values)), save_table(samples))
    output <- tempfile()
    program("analyze", files[1], "--samples", files[2], "--method", method, "--filter", "none",
            "--output", output)
    printed <- read.delim(output, check.names = FALSE)
    found <- quietly(analyze(values, samples, method = method, filter = "none"))
    expect_named(found, names(printed))
    expect_identical(sprintf("%.10g", unlist(found[columns])),
                     sprintf("%.10g", as.double(unlist(printed[columns]))), label = method)

    # A run gives a method other random numbers than analyze does, so a run stands in for it.
    seeded <- try(pvalues(values, samples, method = method, seed = 1), silent = TRUE)
    if (!inherits(seeded, "try-error")) {
      from_files <- quietly(analyze(files[1], files[2], method = method, filter = "none"))
      expect_identical(found, from_files, label = method)
      table <- list(simulator = "table", counts = values, samples = samples, log_scale = FALSE)
      found <- query(quietly(run(list(scenarios = table, methods = method))), "gene_results")
    }
    stored <- stored_by_program(files, method, paste("log_scale:", tolower(method == "limma")))
    expect_identical(found$pvalue, stored$pvalue, label = method)
    expect_identical(found$score, stored$score, label = method)
  }
})

test_that("deseq2 on tuch is the program's after any seed, and leaves the seed alone", {
  files <- file.path(outside("DEBENCH_DATA"), "tuch", c("counts.tsv.gz", "samples.tsv"))
  stored <- stored_by_program(files, "deseq2", "filter: expressed, design: ~ patient + tissue")
  tuch <- as.matrix(read.delim(files[1], row.names = 1, check.names = FALSE))
  for (seed in c(1, 2, 20240229)) {
    set.seed(seed)
    before <- .Random.seed
    found <- quietly(analyze(tuch, read.delim(files[2]), ~ patient + tissue, method = "deseq2"))
    expect_identical(found$pvalue[match(stored$gene, found$gene)], stored$pvalue)
    expect_identical(.Random.seed, before)
  }
})

# The `results` of a page's first lines of R.
results_of_page <- function(name) {
  page <- readLines(file.path(dirname(outside("DEBENCH_README")), name))
  start <- which(page == "```r")[1]
  end <- start + match("```", page[-seq_len(start)])
  saved <- tempfile()
  in_new_session(c("options(debench.threads = 2)", "suppressMessages({",
                   page[(start + 1):(end - 1)], "})", sprintf("saveRDS(results, '%s')", saved)))
  readRDS(saved)
}

test_that("the manual's lines show that a test on cells exceeds its FDR", {
  skip_if_not_installed("Matrix")
  fdr <- subset(results_of_page("docs/cell-experiments.md"), metric == "efdr" & threshold == 0.05)
  expect_identical(fdr$method, c("mine", "nebula", "sturdy-voom"))
  expect_gt(fdr$mean[1], 0.5)
  expect_lt(fdr$mean[3], 0.15)
})

test_that("the README's lines run, and find what is known of the methods", {
  power <- subset(results_of_page("README.md"), metric == "sensitivity" & threshold == 0.05)
  expect_setequal(power$method, c("mine", "edger4-ql", "deseq2"))
  expect_equal(power$replicates, rep(10, 3))
  expect_gt(min(power$mean), 0.05)
  expect_identical(power$method[which.min(power$mean)], "mine")
})

test_that("the package has the library's version", {
  expect_identical(format(packageVersion("debench")), catalogue()$build$version)
})

printed_by_program <- function(...) {
  paste(system2(outside("DEBENCH_PROGRAM"), shQuote(c(...)), stdout = TRUE, stderr = TRUE),
        collapse = "\n")
}

text_of_page <- function(path) gsub("<[^>]*>", "", paste(readLines(path), collapse = "\n"))

test_that("a run's finding is the terminal's and the page's", {
  file <- tempfile(fileext = ".yaml")
  writeLines(c("replicates: 4", "methods: [voom, edger-lrt]",
               "scenarios: [{simulator: gamma-poisson, genes: 300, de_genes: 60}]"), file)
  results <- quietly(run(file))
  found <- finding(results)[["methods"]]
  expect_match(found, "edger-lrt")
  expect_match(printed_by_program("run", file, "--out", tempfile()), found, fixed = TRUE)
  expect_match(text_of_page(quietly(report(results, browse = FALSE))), found, fixed = TRUE)
})

test_that("an analysis's checks are the terminal's and the page's", {
  expect_null(attr(quietly(analyze(counts, samples)), "checks"))
  page <- tempfile(fileext = ".html")
  checks <- attr(quietly(analyze(counts, samples, checks = TRUE)), "checks")
  printed <- printed_by_program("analyze", save_table(data.frame(gene = rownames(counts), counts)),
                                "--samples", save_table(samples), "--report", page)
  expect_identical(dim(checks), c(6L, 3L))
  for (text in checks$text) {
    expect_match(printed, text, fixed = TRUE, useBytes = TRUE)
    expect_match(text_of_page(page), text, fixed = TRUE, useBytes = TRUE)
  }
})

test_that("a fault in the study is a warning", {
  confounded <- transform(samples, lane = as.integer(factor(group)))
  expect_warning(suppressMessages(analyze(counts, confounded, ~ group)),
                 "lane coincides with group", class = "debench_check_warning")
})
