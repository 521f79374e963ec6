set.seed(1)
cells <- data.frame(donor = rep(101:106, each = 40), type = c("T", "B"),
                    state = factor(rep(c("well", "ill"), each = 120), c("well", "ill")),
                    row.names = paste0("cell", 1:240))
dense <- matrix(rpois(40 * 240, 1.5), 40, dimnames = list(paste0("g", 1:40), rownames(cells)))
expected <- t(rowsum(t(dense), paste0(cells$type, ":", cells$donor))) + 0
sums_of <- function(...) quietly(pseudobulk(..., sample_column = "donor", type_column = "type"))

test_that("a sparse matrix is summed, whatever the order of its annotation", {
  skip_if_not_installed("Matrix")
  sparse <- Matrix::Matrix(dense, sparse = TRUE)
  sums <- sums_of(sparse, cells = cells[240:1, ])
  expect_identical(sums$counts, expected)
  expect_identical(levels(sums$samples$state), c("well", "ill"))
  expect_identical(sums_of(unname(dense), cells = cells)$counts, `rownames<-`(expected, 1:40))
  expect_error(sums_of(log1p(sparse), cells = cells), "no count", class = "debench_bad_input")

  found <- quietly(analyze(sparse, ~state, cells = cells, sample_column = "donor",
                           type_column = "type"))
  of_t <- sums$samples$cell_type == "T"
  expect_identical(found$log2fc[found$cell_type == "T"],
                   quietly(analyze(sums$counts[, of_t], sums$samples[of_t, ], ~state))$log2fc)
  expect_identical(attr(found, "cell_types")$cells, c(120, 120))
  many <- Matrix::sparseMatrix(1:50, 1:50, x = 1, dims = c(50, 2000))
  expect_error(analyze(many), "need sample_column", class = "debench_bad_input")
})

test_that("a SingleCellExperiment's counts are summed, and not its logs", {
  skip_if_not_installed("SingleCellExperiment")
  sparse <- Matrix::Matrix(dense, sparse = TRUE)
  assays <- list(logcounts = log1p(sparse), counts = sparse)
  held <- SingleCellExperiment::SingleCellExperiment(assays, colData = cells)
  expect_identical(sums_of(held)$counts, expected)
  expect_identical(pvalues(held, ~state, method = "nebula", sample_column = "donor"),
                   pvalues(sparse, ~state, method = "nebula", sample_column = "donor",
                           cells = cells))
})

test_that("a Seurat object is summed", {
  skip_if_not_installed("SeuratObject")
  held <- SeuratObject::CreateSeuratObject(Matrix::Matrix(dense, sparse = TRUE), meta.data = cells)
  expect_identical(sums_of(held)$counts, expected)
  expect_error(analyze(held, ~state), "need sample_column", class = "debench_bad_input")
})

two_types <- list(simulator = "cells", genes = 100, mean = 2, types = list(B = 1, T = 2),
                  cells_per_sample = 60, cells_sd = 0, de_genes = 10, group_sizes = c(4, 4))
genes_of <- function(scenario, methods) {
  results <- quietly(run(list(replicates = 1, scenarios = scenario, methods = methods),
                         no_report = TRUE))
  query(results, "SELECT * FROM gene_results ORDER BY method, cell_type, gene")
}

test_that("a function gets the cells that another's counts are the sums of", {
  skip_if_not_installed("Matrix")
  of_cells <- function(counts, cells, group, design) {
    stopifnot(methods::is(counts, "dgCMatrix"), Matrix::colSums(counts) == cells$total,
              design[, 2] == (group == "B"),
              startsWith(as.character(cells$sample), "B") == design[, 2])
    data.frame(score = Matrix::rowSums(counts[, group == "B"]))
  }
  of_sums <- function(counts, group, cells = 1) data.frame(score = rowSums(counts[, group == "B"]))
  scores <- with(genes_of(two_types, list(a = of_cells, b = of_sums)), split(score, method))
  expect_length(scores$a, 200)
  expect_identical(scores$a, scores$b)
})

test_that("simulated cells give the same results from a function and from memory", {
  skip_if_not_installed("Matrix")
  drawn <- simulate(two_types)
  expect_identical(dim(drawn$counts), c(100L, nrow(drawn$cells)))
  own <- genes_of(two_types, "nebula")[c("cell_type", "gene", "de", "pvalue")]
  expect_equal(genes_of(list(simulator = function() drawn), "nebula")[names(own)], own)
  held <- list(simulator = "table", counts = drawn$counts, cells = drawn$cells,
               sample_column = "sample", type_column = "cell_type")
  expect_equal(genes_of(held, "nebula")$pvalue, own$pvalue)
})
