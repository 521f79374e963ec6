# Single cells, from the shapes that they have in R. They reach the library as a sparse matrix.

# Such a matrix is no table of samples, whatever the call says.
looks_like_cells <- function(counts) {
  inherits(counts, "dgCMatrix") && ncol(counts) >= 1000 &&
    length(attr(counts, "x")) < 0.25 * prod(dim(counts))
}

assay_of_counts <- function(container) {
  assays <- SummarizedExperiment::assays(container)
  if ("counts" %in% names(assays)) assays[["counts"]] else if (length(assays) == 1) assays[[1]]
}

has_cells <- function(counts, given) {
  if (inherits(counts, "SummarizedExperiment")) counts <- assay_of_counts(counts)
  inherits(counts, "Seurat") || looks_like_cells(counts) ||
    any(c("cells", "sample_column", "type_column", "min_cells") %in% names(without_nulls(given)))
}

# The default assay may be one of corrected values, which SCTransform rounds.
counts_of_seurat <- function(object) {
  assays <- attr(object, "assays")
  name <- if ("RNA" %in% names(assays)) "RNA" else attr(object, "active.assay")
  if (length(assays) > 1) tell("the counts are those of the assay ", name)
  if (!inherits(assays[[name]], "Assay5")) {
    return(attr(assays[[name]], "counts"))
  }
  of_seurat <- function(name) getExportedValue("SeuratObject", name)
  of_seurat("LayerData")(of_seurat("JoinLayers")(assays[[name]], layers = "counts"), "counts")
}

parts_of_cells <- function(counts) {
  if (inherits(counts, "Seurat")) {
    list(counts = counts_of_seurat(counts), annotation = attr(counts, "meta.data"))
  } else if (inherits(counts, "SummarizedExperiment")) {
    kinds <- SummarizedExperiment::rowData(counts)[["Type"]]
    list(counts = assay_of_counts(counts), annotation = SummarizedExperiment::colData(counts),
         kinds = if (!anyNA(kinds)) kinds)
  } else {
    list(counts = counts)
  }
}

as_sparse <- function(counts) {
  if (!is_table(counts) || is.data.frame(counts) || any(dim(counts) == 0)) {
    refuse("there are no raw counts of cells: give a sparse matrix, a SingleCellExperiment or a ",
           "Seurat object that has 'counts', or the path of a 10x folder")
  }
  if (inherits(counts, "dgCMatrix")) {
    return(counts)
  }
  if (!requireNamespace("Matrix", quietly = TRUE)) refuse("reading single cells needs Matrix")
  methods::as(methods::as(methods::as(counts, "CsparseMatrix"), "generalMatrix"), "dMatrix")
}

# As src/convert.h has them. An `annotation` with a row for each cell replaces the container's.
held_cells <- function(counts, annotation = NULL) {
  parts <- parts_of_cells(counts)
  sparse <- as_sparse(parts$counts)
  texts <- function(values) if (!is.null(values)) utf8(as.character(values))
  annotation <- annotation %||% parts$annotation
  structure(list(attr(sparse, "p"), attr(sparse, "i"), attr(sparse, "x"),
                 texts(rownames(sparse) %||% seq_len(nrow(sparse))), texts(parts$kinds),
                 texts(colnames(sparse)), if (length(annotation) > 0) table_for_c(annotation)),
            class = "debench_cells")
}

is_held_cells <- function(value) inherits(value, "debench_cells")

# Of the library's answer: the sparse `counts`, and the table of their `cells`.
cells_of_answer <- function(answer) {
  if (!requireNamespace("Matrix", quietly = TRUE)) refuse("single cells need the package Matrix")
  parts <- answer$cells
  counts <- methods::new("dgCMatrix", p = parts$p, i = parts$i, x = parts$x,
                         Dim = lengths(parts[c("genes", "cells")], use.names = FALSE),
                         Dimnames = list(parts$genes, parts$cells))
  list(counts = counts, cells = `rownames<-`(answer$tables$cells, parts$cells))
}

# A study like those of `as_study`, with `cells` in place of counts in memory.
as_cell_study <- function(counts, samples, design) {
  study <- list(samples = as_sheet(samples), design = design)
  if (is.character(counts) && is.null(dim(counts))) {
    return(c(study, list(counts = unname(counts))))
  }
  c(study, list(cells = held_cells(counts)))
}

pseudobulk <- function(counts, sample_column = NULL, type_column = NULL, ..., cells = NULL,
                       samples = NULL, threads = NULL) {
  given <- list(sample_column = sample_column, type_column = type_column, cells = cells, ...)
  answer <- call_on_study("pseudobulk", as_cell_study(counts, samples, NULL), NULL, given, threads)
  if (is.null(answer$counts)) {
    return(invisible())
  }
  list(counts = answer$counts, samples = answer$tables$samples)
}
