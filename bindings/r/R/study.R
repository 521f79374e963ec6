# Counts and sample sheets, from the many shapes that they have in R. The library finds what names
# their genes and samples.

is_table <- function(value) length(dim(value)) == 2

# Of a frame, a matrix or Bioconductor's DataFrame. Any row names that R did not make up come first,
# under no heading.
columns_of <- function(table) {
  table <- as.data.frame(plain_numbers(table), optional = TRUE)
  labels <- if (.row_names_info(table) > 0) structure(list(attr(table, "row.names")), names = "")
  c(labels, lapply(table, plain_numbers))
}

as_counts <- function(counts) {
  if (is.character(counts) && is.null(dim(counts))) {
    return(unname(counts))
  }
  if (inherits(counts, c("data.frame", "DataFrame"))) {
    # A matrix within the frame becomes its columns.
    columns <- columns_of(counts)
    parts <- lapply(seq_along(columns), function(i) {
      if (is.matrix(columns[[i]])) data.frame(columns[i], check.names = FALSE) else columns[i]
    })
    return(if (any(vapply(columns, is.matrix, NA))) list2DF(do.call(c, parts)) else counts)
  }
  if (is_table(counts)) counts <- as.matrix(plain_numbers(counts))
  if (!is.matrix(counts) || !is.numeric(counts)) {
    refuse("counts must be a numeric matrix, a data frame, a SummarizedExperiment, a DGEList, ",
           "tximport's list or the paths of files")
  }
  # Every column of a matrix is a sample, so none may be taken for the genes' names.
  if (is.null(rownames(counts))) rownames(counts) <- seq_len(nrow(counts))
  counts
}

as_sheet <- function(samples) {
  if (is.null(samples) || is_string(samples) || is_table(samples)) {
    return(samples)
  }
  if (inherits(samples, "Rle")) samples <- S4Vectors::decode(samples)
  if (!is.atomic(samples)) {
    refuse("samples must be a data frame, a vector of groups or the path of a file")
  }
  list2DF(without_nulls(list(sample = names(samples), group = unname(plain_numbers(samples)))))
}

# Gives `counts` and `samples` as tables or paths, `design`, and what `depths_of` gives. The
# caller's sheet and design come before a container's.
as_study <- function(counts, samples = NULL, design = NULL) {
  parts <- parts_of(counts)
  counts <- as_counts(parts[["counts"]])
  c(list(counts = counts, samples = as_sheet(samples %||% parts[["samples"]]),
         design = design %||% parts[["design"]]), depths_of(parts, counts))
}
