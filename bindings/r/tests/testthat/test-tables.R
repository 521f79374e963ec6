expected <- pvalues(counts, samples, ~group)

test_that("counts of every shape give the same", {
  whole <- counts
  storage.mode(whole) <- "integer"
  framed <- data.frame(id = rownames(counts), counts, row.names = NULL)
  annotated <- data.frame(Geneid = rownames(counts), Chr = "1", Length = 1000, counts,
                          row.names = NULL)
  for (shape in list(whole, unname(counts), as.data.frame(counts), framed, annotated,
                     save_table(framed))) {
    expect_identical(pvalues(shape, samples), expected)
  }
  expect_identical(quietly(analyze(framed, samples))$gene, rownames(counts))
  expect_identical(quietly(normalize(annotated[-2])), quietly(normalize(counts)))
})

test_that("a sample may be named as annotation is, if there is a group for each column", {
  colnames(counts)[2:3] <- c("GC", "Index")
  expect_identical(pvalues(counts, samples$group), expected)
})

test_that("no column of a matrix is taken for the genes' names", {
  small <- cbind(Gene1 = 11:40, X = 40:11, c = 21:50)
  expect_identical(tail(colnames(quietly(normalize(small, method = "none"))), 3), colnames(small))
})

test_that("samples match by name, and by position only if they have no names", {
  shuffled <- samples[c(5, 1, 8, 2, 7, 3, 6, 4), ]
  by_row <- data.frame(group = shuffled$group, row.names = shuffled$sample)
  donors <- cbind(by_row, sample = c("x", "y"))
  for (sheet in list(shuffled, by_row, donors, setNames(shuffled, c("id", "group")),
                     setNames(shuffled$group, shuffled$sample), save_table(shuffled))) {
    expect_identical(pvalues(counts, sheet, ~group), expected)
  }
  expect_match(capture_messages(analyze(counts, samples["group"])), "no names", all = FALSE)
  expect_identical(pvalues(counts, factor(samples$group)), expected)
  expect_error(analyze(counts, samples$group[-1]), "8 columns, but there are 7")
  expect_error(analyze(counts, data.frame(id = letters[1:8], group = samples$group)), "by name")
})

test_that("a frame's genes keep their names, wherever it has them", {
  genes_of <- function(table) quietly(analyze(table, samples$group))$gene
  entrez <- 1000L + seq_len(nrow(counts))
  bare <- data.frame(counts, row.names = NULL)
  for (table in list(data.frame(counts, row.names = entrez), cbind(X = entrez, bare),
                     cbind(bare, GeneID = entrez))) {
    expect_identical(genes_of(table), as.character(entrez))
  }
  expect_identical(genes_of(cbind(bare, symbol = rownames(counts))), rownames(counts))
  expect_identical(quietly(normalize(data.frame(entrez, counts))), quietly(normalize(counts)))
  names(bare)[1:2] <- c("GeneKO_1", "X")
  expect_identical(colnames(quietly(normalize(bare))), names(bare))
})

test_that("numbers that are no samples are left out, as they are of a file", {
  wider <- cbind(Start = 1000 * seq_len(nrow(counts)), counts, baseMean = rowMeans(counts))
  expect_identical(quietly(normalize(wider)), quietly(normalize(counts)))
  expect_identical(pvalues(rbind(counts, Summe = colSums(counts)), samples), expected)
})

test_that("a frame may hold a matrix or long integers, and a matrix may be sparse", {
  nested <- data.frame(gene = rownames(counts))
  nested$reads <- counts
  expect_identical(pvalues(nested, samples$group), expected)
  skip_if_not_installed("Matrix")
  expect_identical(pvalues(Matrix::Matrix(counts, sparse = TRUE), samples), expected)
  skip_if_not_installed("bit64")
  expect_identical(pvalues(list2DF(lapply(data.frame(counts), bit64::as.integer64)), samples),
                   expected)
})

test_that("long integers are read wherever they are", {
  skip_if_not_installed("bit64")
  long <- structure(bit64::as.integer64(counts), dim = dim(counts), dimnames = dimnames(counts))
  expect_identical(pvalues(long, samples), expected)
  ids <- paste0("9007199254740", 993:1000)
  sheet <- data.frame(sample = bit64::as.integer64(ids), group = samples$group)
  expect_identical(pvalues(`colnames<-`(counts, ids), sheet[8:1, ]), expected)
  drawn <- simulate(replace(scenario, "group_sizes", list(bit64::as.integer64(c(4, 4)))))
  expect_identical(drawn$counts, counts)

  # A session that only reads such a table has not loaded bit64.
  path <- tempfile()
  saveRDS(list2DF(lapply(data.frame(counts), bit64::as.integer64)), path)
  printed <- in_new_session(bquote(cat(sum(debench::normalize(readRDS(.(path)), method = "none")))))
  expect_identical(as.numeric(printed), sum(counts))
})

test_that("Bioconductor's frames and vectors serve as R's own do", {
  skip_if_not_installed("S4Vectors")
  framed <- S4Vectors::DataFrame(gene = rownames(counts), unname(counts))
  names(framed)[-1] <- colnames(counts)
  expect_identical(pvalues(framed, S4Vectors::Rle(samples$group)), expected)
})

test_that("row names that are numbers name samples too", {
  sheet <- data.frame(group = samples$group, row.names = 101:108)[c(5, 1:4, 6:8), , drop = FALSE]
  colnames(counts) <- 101:108
  expect_identical(pvalues(counts, sheet), expected)
  expect_identical(pvalues(data.frame(counts), sheet), expected)
  colnames(counts)[1] <- 109
  expect_error(analyze(counts, sheet), "'101' is not a column")
})

test_that("row names and a column of names must not contradict each other", {
  sheet <- data.frame(samples[8:1, ], row.names = colnames(counts))
  expect_error(analyze(counts, sheet), "row 'A1' has sample = 'B4'", class = "debench_bad_input")
})

test_that("whatever goes by position says so", {
  sheet <- data.frame(run = letters[1:8], group = samples$group)
  expect_match(capture_messages(found <- analyze(unname(counts), sheet)), "no names", all = FALSE)
  expect_identical(found$pvalue, expected)
  dated <- data.frame(group = samples$group, day = as.Date("2020-01-01") + 1:8)
  expect_identical(pvalues(counts, dated), expected)
})

test_that("a formula reads only the samples, and a model matrix is refused", {
  batch <- rep(1:2, 4)
  expect_error(analyze(counts, samples, ~ batch + group), "no column 'batch'")
  expect_error(analyze(counts, samples, model.matrix(~batch)), "not a model matrix")
  expect_error(analyze(counts, model.matrix(~batch)), "not a model matrix")
})

test_that("Bioconductor's containers bring their samples", {
  skip_if_not_installed("edgeR")
  skip_if_not_installed("SummarizedExperiment")
  expect_identical(pvalues(edgeR::DGEList(counts, group = samples$group)), expected)
  sheet <- data.frame(condition = samples$group, row.names = samples$sample)
  container <- quietly(SummarizedExperiment::SummarizedExperiment(
    list(logs = log1p(counts), counts = counts), colData = sheet
  ))
  expect_identical(pvalues(container, ~condition), expected)

  SummarizedExperiment::assayNames(container) <- c("fpkm", "raw")
  expect_error(analyze(container), "several assays", class = "debench_bad_input")
})

test_that("a factor keeps its level order", {
  forward <- quietly(analyze(counts, samples))$log2fc
  samples$group <- factor(samples$group, c("unused", "B", "A"))
  expect_equal(quietly(analyze(counts, samples))$log2fc, -forward)
  expect_identical(quietly(analyze(counts, samples, baseline = c(group = "A")))$log2fc, forward)
  samples$dose <- factor(rep(c(10, 0.5, 2, 2), 2), c(2, 10, 0.5))
  expect_match(capture_messages(analyze(counts, samples, ~dose)),
               "2 (baseline, 4 samples), 10 (2), 0.5 (2)", fixed = TRUE, all = FALSE)
})

test_that("a numeric column follows the program's rule", {
  samples$age <- c(20.5, 31, 44, 52, 23, 35, 47, 58)
  samples$lane <- c(1, 2)
  expect_error(analyze(counts, samples, ~ age + group), "numeric(age)", fixed = TRUE)
  design <- ~ splines::ns(age, df = 2) + lane + group
  expect_match(capture_messages(analyze(counts, samples, design)),
               "age: numeric, from 20.5 to 58; lane: 1 (baseline", fixed = TRUE, all = FALSE)
})

test_that("options go by name", {
  local <- pvalues(counts, samples, method = "deseq2", options = list(fit = "local"))
  expect_false(identical(local, pvalues(counts, samples, method = "deseq2")))
  kept <- quietly(analyze(counts, samples, filter = "total:500"))$status != "filtered"
  expect_identical(kept, unname(rowSums(counts) >= 500))
  means <- quietly(fit(counts, options = c(normalization = "none")))$mean
  expect_equal(means, unname(rowMeans(counts)), tolerance = 1e-6)
})

test_that("names keep their letters in any encoding", {
  rownames(counts)[1:2] <- c("g\u00e8ne", iconv("\u00e9t\u00e9", "UTF-8", "latin1"))
  expect_identical(quietly(analyze(counts, samples))$gene[1:2], c("g\u00e8ne", "\u00e9t\u00e9"))
})

test_that("bad input is a condition that names its cause", {
  refused <- function(call, cause) expect_error(quietly(call), cause, class = "debench_bad_input")
  whole <- counts
  storage.mode(whole) <- "integer"
  refused(analyze(replace(whole, 2, NA), samples), "is missing")
  refused(analyze(-counts, samples), "is negative")
  refused(analyze(counts[0, ], samples), "the table is empty")
  refused(analyze(counts > 0, samples), "numeric matrix")
  refused(analyze(NULL, samples), "numeric matrix")
  refused(analyze(counts, samples, method = "desq2"), "deseq2")
  refused(analyze(counts, samples, method = NA), "NA")
  refused(analyze(counts, samples, method = mean), "function")
  refused(analyze(counts, samples, ~batch), "no column 'batch'")
  refused(analyze(counts, samples, ignore_lengths = TRUE), "^ignore_lengths has no effect")
  refused(analyze(counts, samples, filtre = "none"), "filter")
  refused(analyze(counts, samples, ~group, "voom", "none"), "needs a name")
  refused(analyze(counts, samples, threads = 0), "threads")
  refused(analyze(counts, transform(samples, group = factor(c(NA, group[-1])))), "no value")
})
