# Times debench beside the R packages, one thread each, on the same tables, in one run.
#
#   Rscript tests/bench/compare.R DEBENCH DATA [PATTERN]
#
# debench's time is its whole process, reading and writing included; a package's is only its calls
# inside R. A case whose package is not installed is skipped.
arguments <- commandArgs(TRUE)
stopifnot("usage: compare.R DEBENCH DATA [PATTERN]" = length(arguments) >= 2)
debench <- arguments[1]
data_folder <- arguments[2]
pattern <- if (length(arguments) > 2) arguments[3] else ""

read_counts <- function(path) {
  as.matrix(read.delim(path, row.names = 1, check.names = FALSE))
}

read_study <- function(name, counts = file.path(data_folder, name, "counts.tsv.gz"), total = 20) {
  sheet <- file.path(data_folder, name, "samples.tsv")
  samples <- read.delim(sheet, colClasses = "factor", check.names = FALSE)
  counts <- read_counts(counts)[, as.character(samples$sample)]
  list(counts = counts[rowSums(counts) >= total, ], samples = samples, sheet = sheet)
}

cqn_counts <- function() {
  path <- Sys.getenv("DEBENCH_CQN_COUNTS", tempfile())
  words <- c("normalize", file.path(data_folder, "pickrell1", "counts.tsv.gz"), "--method", "cqn",
             "--genes", file.path(data_folder, "ensembl63", "genes.tsv.gz"),
             "--filter", "mean-log-cpm:0.1", "--output", path)
  stopifnot(file.exists(path) || system2(debench, shQuote(words), stderr = FALSE) == 0)
  path
}

seconds <- function(work) {
  system.time(suppressMessages(suppressWarnings(capture.output(invisible(work)))))[["elapsed"]]
}

time_debench <- function(study, words) {
  input <- tempfile(fileext = ".tsv")
  write.table(data.frame(gene = rownames(study$counts), study$counts, check.names = FALSE), input,
              sep = "\t", quote = FALSE, row.names = FALSE)
  words <- c(words[1], input, words[-1], "--samples", study$sheet, "--threads", "1",
             "--output", tempfile())
  median(replicate(3, seconds(stopifnot(system2(debench, shQuote(words), stderr = FALSE) == 0))))
}

# tweeDEseq tests each gene alone, so a systematic sample in order of the largest count, which sets
# its cost, estimates its time on the whole table.
time_tweedeseq <- function(study, every = 50) {
  by_cost <- order(apply(study$counts, 1, max))
  some <- study$counts[by_cost[seq(every / 2, length(by_cost), every)], ]
  seconds(tweeDEseq::tweeDE(some, study$samples$sex)) * nrow(study$counts) / nrow(some)
}

time_edger <- function(study, fit, test) {
  design <- model.matrix(~ patient + tissue, study$samples)
  seconds({
    data <- edgeR::calcNormFactors(edgeR::DGEList(study$counts))
    test(fit(edgeR::estimateDisp(data, design), design))
  })
}

time_deseq <- function(study) {
  seconds({
    data <- DESeq::newCountDataSet(study$counts, study$samples$strain)
    data <- DESeq::estimateDispersions(DESeq::estimateSizeFactors(data))
    DESeq::nbinomTest(data, "B6", "D2")
  })
}

analyze <- function(method, design, ...) {
  c("analyze", "--method", method, "--design", design, "--filter", "none", ...)
}

cases <- list(
  "pt, pickrell1 after cqn" = list(
    package = "tweeDEseq",
    study = function() read_study("pickrell1", cqn_counts(), total = 0),
    ours = analyze("pt", "~ sex", "--option", "normalization=none"),
    theirs = time_tweedeseq
  ),
  "edger-lrt, tuch" = list(
    package = "edgeR",
    study = function() read_study("tuch"),
    ours = analyze("edger-lrt", "~ patient + tissue"),
    theirs = function(study) time_edger(study, edgeR::glmFit, edgeR::glmLRT)
  ),
  "edger-ql, tuch" = list(
    package = "edgeR",
    study = function() read_study("tuch"),
    ours = analyze("edger-ql", "~ patient + tissue"),
    theirs = function(study) time_edger(study, edgeR::glmQLFit, edgeR::glmQLFTest)
  ),
  "deseq, bottomly" = list(
    package = "DESeq",
    study = function() read_study("bottomly"),
    ours = analyze("deseq", "~ strain"),
    theirs = time_deseq
  ),
  "dexus, pickrell" = list(
    package = "dexus",
    study = function() read_study("pickrell"),
    ours = c("analyze", "--method", "dexus"),
    theirs = function(study) seconds(dexus::dexus(study$counts))
  )
)

cat(sprintf("%-28s %-10s %7s %10s %10s %7s\n", "case", "package", "genes", "package s", "debench s",
            "ratio"))
for (name in grep(pattern, names(cases), value = TRUE)) {
  case <- cases[[name]]
  if (!suppressMessages(requireNamespace(case$package, quietly = TRUE))) {
    cat(sprintf("%-28s skipped: %s is not installed\n", name, case$package))
    next
  }
  study <- case$study()
  theirs <- case$theirs(study)
  ours <- time_debench(study, case$ours)
  cat(sprintf("%-28s %-10s %7d %10.1f %10.2f %7.1f\n", name, case$package, nrow(study$counts),
              theirs, ours, theirs / ours))
}
