# The first 20 genes keep their abundance, but are thrice as long in the second group.
group <- rep(c("a", "b"), each = 4)
quantified <- local({
  set.seed(1)
  names <- list(sprintf("g%03d", 1:300), paste0("s", 1:8))
  lengths <- matrix(runif(300, 500, 3000) * runif(2400, 0.9, 1.1), 300, dimnames = names)
  lengths[1:20, group == "b"] <- 3 * lengths[1:20, group == "b"]
  reads <- lengths
  reads[] <- rnbinom(2400, 100, mu = lengths * runif(300, 0.1, 1) * rep(1:2, each = 300))
  rates <- reads / lengths
  list(abundance = 1e6 * prop.table(rates, 2), counts = reads, length = lengths,
       countsFromAbundance = "no")
})
reads <- quantified$counts
scaled <- prop.table(quantified$abundance * rowMeans(quantified$length), 2) %*% diag(colSums(reads))
dimnames(scaled) <- dimnames(reads)
sheet <- data.frame(group = factor(group), row.names = colnames(reads))
expected <- pvalues(scaled, sheet)

refused <- function(call, cause) expect_error(quietly(call), cause, class = "debench_bad_input")

test_that("a gene that only changed its length is not called", {
  expect_equal(pvalues(quantified, sheet), expected)
  expect_gt(median(pvalues(quantified, sheet)[1:20]), 0.05)
  expect_identical(pvalues(quantified, sheet, ignore_lengths = TRUE), pvalues(reads, sheet))
  expect_lt(max(pvalues(reads, sheet)[1:20]), 1e-6)
})

test_that("tximport's list gives what its own length-scaled counts do", {
  skip_if_not_installed("tximport")
  files <- vapply(colnames(reads), function(sample) {
    save_table(data.frame(Name = rownames(reads), Length = 9000,
                          EffectiveLength = quantified$length[, sample],
                          TPM = quantified$abundance[, sample], NumReads = reads[, sample]))
  }, "")
  imported <- function(scaling) {
    genes <- data.frame(rownames(reads), rep(1:150, each = 2))
    quietly(tximport::tximport(files, "salmon", tx2gene = genes, countsFromAbundance = scaling,
                               importer = read.delim, dropInfReps = TRUE))
  }
  theirs <- pvalues(imported("lengthScaledTPM")$counts, sheet)
  expect_equal(pvalues(imported("no"), sheet), theirs)
  expect_identical(pvalues(imported("lengthScaledTPM"), sheet), theirs)
  expect_identical(pvalues(imported("scaledTPM"), sheet),
                   pvalues(imported("scaledTPM")$counts, sheet))
})

test_that("lengths follow their genes and samples by name", {
  turned <- replace(quantified, "counts", list(reads[300:1, 8:1]))
  expect_equal(pvalues(turned, sheet), rev(expected))
  rownames(turned$counts)[1] <- "renamed"
  refused(analyze(turned, sheet), "lengths are not")
  renamed <- quantified
  rownames(renamed$counts)[1] <- "renamed"
  expect_equal(pvalues(renamed, sheet), expected)
  rownames(turned$counts) <- paste0("other", 1:300)
  refused(analyze(replace(turned, "counts", list(turned$counts[-1, ])), sheet), "lengths are not")
})

test_that("an experiment gets the length-scaled counts", {
  drawn <- function(...) {
    quietly(simulate(list(simulator = "table", counts = quantified, samples = sheet, ...)))$counts
  }
  expect_equal(drawn(), round(scaled))
  expect_equal(drawn(ignore_lengths = TRUE), reads)
})

test_that("an assay of lengths is used, unless the counts were scaled already", {
  skip_if_not_installed("SummarizedExperiment")
  held <- function(counts, ..., assays = c("abundance", "length")) {
    SummarizedExperiment::SummarizedExperiment(c(list(counts = counts), quantified[assays]),
                                               colData = sheet, metadata = list(...))
  }
  expect_equal(pvalues(held(reads, countsFromAbundance = "no")), expected)
  expect_equal(pvalues(held(reads, assays = "length")), expected)
  expect_equal(pvalues(held(reads)), expected)
  expect_identical(pvalues(held(scaled, countsFromAbundance = "lengthScaledTPM")), expected)
  expect_identical(pvalues(held(scaled)), expected)
  expect_identical(pvalues(SummarizedExperiment::SummarizedExperiment(scaled), sheet), expected)
})

test_that("a DGEList's library sizes and factors are those that limma would use", {
  skip_if_not_installed("edgeR")
  by_limma <- function(data) {
    design <- model.matrix(~group)
    unname(limma::eBayes(limma::lmFit(limma::voom(data, design), design))$p.value[, 2])
  }
  ours <- function(data, ...) pvalues(data, method = "voom", filter = "none", ...)
  sized <- edgeR::DGEList(reads, lib.size = colSums(reads) * 1:8, group = group)
  expect_equal(ours(sized), by_limma(edgeR::calcNormFactors(sized)), tolerance = 1e-6)
  expect_equal(ours(sized, options = list(normalization = "total")), by_limma(sized),
               tolerance = 1e-6)
  spiked <- edgeR::DGEList(reads, norm.factors = rep(c(2, 0.5), each = 4), group = group)
  expect_equal(ours(spiked), by_limma(spiked), tolerance = 1e-6)
  expect_identical(ours(spiked, options = list(normalization = "tmm")),
                   ours(reads, samples = sheet))
  expect_identical(ours(spiked, option = "normalization=tmm"), ours(reads, samples = sheet))
  totals <- colSums(quietly(normalize(spiked)))
  expect_equal(totals[[8]] / totals[[1]], 4, tolerance = 0.01)
  expect_equal(quietly(fit(spiked))$mean, unname(rowMeans(quietly(normalize(spiked)))),
               tolerance = 1e-4)

  offset <- edgeR::DGEList(reads, group = group)
  offset$offset <- edgeR::getOffset(spiked)
  expect_equal(ours(offset), ours(spiked))
  expect_match(capture_messages(simulate(list(simulator = "table", counts = sized))),
               "library sizes and normalization are not used", all = FALSE)
})

test_that("size factors that are all missing are none", {
  skip_if_not_installed("SummarizedExperiment")
  summed <- SummarizedExperiment::SummarizedExperiment(list(counts = reads), colData = sheet)
  summed$sizeFactor <- NA_real_
  expect_identical(pvalues(summed, ~group), pvalues(reads, sheet))
})

test_that("an empty sample that the sheet leaves out spoils no other's factor", {
  skip_if_not_installed("edgeR")
  data <- suppressWarnings(edgeR::DGEList(cbind(reads, empty = 0), norm.factors = 1:9 / 5))
  expect_equal(pvalues(data, sheet), pvalues(data[, 1:8], sheet))
})

test_that("weights, and offsets for each count, are refused", {
  skip_if_not_installed("edgeR")
  data <- edgeR::DGEList(reads, group = group)
  refused(analyze(edgeR::scaleOffset(data, log(quantified$length))), "offset")
  data$weights <- quantified$length / 1000
  refused(analyze(data), "weights")
  refused(simulate(list(simulator = "table", counts = data)), "weights")
})

test_that("a DESeqDataSet's lengths and size factors are used, and the rest is refused", {
  skip_if_not_installed("DESeq2")
  changes <- function(data) quietly(analyze(data, method = "deseq2", filter = "none"))$log2fc
  by_deseq2 <- function(data) DESeq2::results(quietly(DESeq2::DESeq(data)))$log2FoldChange

  data <- quietly(DESeq2::DESeqDataSetFromMatrix(reads, sheet, ~group))
  DESeq2::sizeFactors(data) <- rep(c(1, 2, 3, 6), each = 2)
  expect_equal(changes(data), by_deseq2(data), tolerance = 1e-3)

  imported <- quietly(DESeq2::DESeqDataSetFromTximport(quantified, sheet, ~group))
  expect_equal(pvalues(imported), expected)
  # DESeq2 takes the lengths as offsets, which is close to scaling by them but not the same.
  controlled <- quietly(DESeq2::estimateSizeFactors(imported, controlGenes = 21:23))
  expect_lt(abs(mean(changes(controlled) - by_deseq2(controlled))), 0.005)

  DESeq2::normalizationFactors(data) <- quantified$length / rowMeans(quantified$length)
  refused(analyze(data), "normalization factor")
  SummarizedExperiment::assays(imported)$weights <- quantified$length / 1e4
  refused(analyze(imported), "weights")
})
