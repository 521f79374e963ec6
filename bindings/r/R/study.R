# Counts and sample sheets, from the many shapes that they have in R.

has_row_names <- function(table) is.character(attr(table, "row.names"))

# From a matrix or Bioconductor's DataFrame too.
as_frame <- function(table) {
  table <- as.data.frame(plain_numbers(table), optional = TRUE)
  is_long <- vapply(table, inherits, NA, "integer64")
  table[is_long] <- lapply(table[is_long], plain_numbers)
  table
}

# Columns that are themselves tables or lists can be in no design, and are left out.
plain_frame <- function(table) {
  table <- as_frame(table)
  table[vapply(table, function(column) is.atomic(column) && is.null(dim(column)), NA)]
}

# Numbers name genes under a heading that says so. A sample may be called GeneKO or X too, but its
# counts repeat.
is_gene_column <- function(column, heading) {
  has <- function(pattern) grepl(pattern, heading, ignore.case = TRUE)
  has("^(genes?|(gene|entrez|entrez.?gene|feature)?.?id|entrez|entrez.?gene)$") ||
    has("^(gene|entrez|x$|\\.\\.\\.1$)") && is.numeric(column) && !anyDuplicated(column)
}

name_texts <- function(names) if (is.numeric(names)) number_texts(names) else as.character(names)

# A matrix within a frame becomes its columns.
columns_of <- function(table) {
  columns <- as.list(table)
  if (any(vapply(columns, is.matrix, NA))) {
    columns <- as.list(do.call(data.frame, c(columns, check.names = FALSE)))
  }
  columns
}

# The matrix of a frame that holds only counts and the genes' names. A frame with more, such as
# featureCounts' table, stays a frame: the library's reader of files knows what is annotation.
matrix_of_frame <- function(table) {
  values <- columns_of(table)
  is_text <- !vapply(values, is.numeric, NA)
  is_of_genes <- as.logical(unlist(Map(is_gene_column, values, names(values))))
  is_annotation <- is_text | is_of_genes | tolower(names(values)) == "length"
  # Row names that are whole numbers may be Entrez's, or only what is left of a larger frame.
  genes <- rownames(table)
  naming <- c(if (isTRUE(is_text[1])) 1, which(is_of_genes), which(is_text))[1]
  if (!has_row_names(table) && !is.na(naming)) {
    genes <- name_texts(values[[naming]])
    values <- values[-naming]
    is_annotation <- is_annotation[-naming]
  }
  if (any(is_annotation)) {
    return(list2DF(c(list(gene = genes), values)))
  }
  matrix(c(integer(), unlist(values, use.names = FALSE)), nrow(table), length(values),
         dimnames = list(genes, names(values)))
}

as_counts <- function(counts) {
  if (is.character(counts) && is.null(dim(counts))) {
    return(counts)
  }
  if (length(dim(counts)) == 2) {
    is_frame <- inherits(counts, c("data.frame", "DataFrame"))
    counts <- if (is_frame) matrix_of_frame(as_frame(counts)) else as.matrix(plain_numbers(counts))
  }
  if (!is.data.frame(counts) && !(is.matrix(counts) && is.numeric(counts))) {
    refuse("counts must be a numeric matrix, a data frame, a SummarizedExperiment, a DGEList, ",
           "tximport's list or the paths of files")
  }
  counts
}

is_heading_of_names <- function(heading) {
  grepl("^sample(.?id|.?name)?$", heading, ignore.case = TRUE)
}

# read.delim renames the counts' columns, so that the sample 101 is X101.
are_among <- function(names, sample_names) make.names(names) %in% make.names(sample_names)

could_name_samples <- function(column, heading, sample_names) {
  is_text <- is.character(column) || is.factor(column)
  is_heading_of_names(heading) ||
    (is_text || any(are_among(column, sample_names))) && !anyDuplicated(column)
}

# Such a sheet was most likely given its row names by position, while it was in another order.
check_names_agree <- function(sheet, sample_names) {
  rows <- rownames(sheet)
  for (heading in names(sheet)[is_heading_of_names(names(sheet))]) {
    cells <- as.character(sheet[[heading]])
    differs <- are_among(rows, sample_names) & are_among(cells, sample_names) &
      make.names(cells) != make.names(rows)
    if (any(differs)) {
      refuse("the samples' row '", rows[differs][1], "' has ", heading, " = '", cells[differs][1],
             "', which is another column of the counts; mend the row names, or rename '", heading,
             "' if it does not name the samples")
    }
  }
}

with_names <- function(sheet, sample_names) {
  if (any(vapply(sheet, function(column) identical(as.character(column), sample_names), NA))) {
    return(sheet)
  }
  heading <- if ("sample" %in% tolower(names(sheet))) "row names" else "sample"
  list2DF(c(structure(list(sample_names), names = heading), sheet))
}

check_one_row_each <- function(sheet, count) {
  if (nrow(sheet) != count) {
    refuse("the counts have ", count, " columns, but there are ", nrow(sheet),
           " samples, with no names to match them by")
  }
}

# The library matches samples by name. Only a sheet that has no names at all goes by position.
with_sample_names <- function(sheet, sample_names) {
  if (has_row_names(sheet)) {
    check_names_agree(sheet, sample_names)
    return(with_names(sheet, rownames(sheet)))
  }
  if (is.null(sample_names) ||
        any(unlist(Map(could_name_samples, sheet, names(sheet), list(sample_names))))) {
    return(sheet)
  }
  # R keeps row names such as 101 as numbers, like those that it made up itself.
  if (.row_names_info(sheet) > 0 && any(are_among(rownames(sheet), sample_names))) {
    return(with_names(sheet, rownames(sheet)))
  }
  check_one_row_each(sheet, length(sample_names))
  tell("the samples have no names, so they are taken in the order of the counts' columns")
  with_names(sheet, sample_names)
}

as_sheet <- function(samples) {
  if (inherits(samples, "Rle")) samples <- S4Vectors::decode(samples)
  if (is.atomic(samples) && is.null(dim(samples))) {
    columns <- list(sample = names(samples), group = unname(plain_numbers(samples)))
    return(list2DF(without_nulls(columns)))
  }
  if (length(dim(samples)) != 2) {
    refuse("samples must be a data frame, a vector of groups or the path of a file")
  }
  plain_frame(samples)
}

# For counts with no column names.
names_in_sheet <- function(sheet, count) {
  own <- if (is.data.frame(sheet)) {
    check_one_row_each(sheet, count)
    tell("the counts' columns have no names, so they are taken in the order of the samples")
    if (has_row_names(sheet)) rownames(sheet) else sheet[["sample"]]
  }
  if (is.null(own) || anyDuplicated(own)) paste0("sample", seq_len(count)) else as.character(own)
}

# Gives `counts` as a matrix with names, a frame or paths; `samples` as a frame, a path or NULL;
# `design`; and what `depths_of` gives. The caller's sheet and design come before a container's.
as_study <- function(counts, samples = NULL, design = NULL) {
  parts <- parts_of(counts)
  counts <- as_counts(parts[["counts"]])
  depths <- depths_of(parts, counts)
  samples <- samples %||% parts[["samples"]]
  has_sheet <- !is.null(samples) && !is_string(samples)
  if (has_sheet) samples <- as_sheet(samples)
  if (is.matrix(counts) && is.null(rownames(counts))) rownames(counts) <- seq_len(nrow(counts))
  if (is.matrix(counts) && is.null(colnames(counts))) {
    colnames(counts) <- names_in_sheet(samples, ncol(counts))
    if (has_sheet) samples <- with_names(samples, colnames(counts))
  } else if (has_sheet) {
    samples <- with_sample_names(samples, if (is.matrix(counts)) colnames(counts))
  }
  c(list(counts = counts, samples = samples, design = design %||% parts[["design"]]), depths)
}

# A table whose row names are genes gets them as its first column.
gene_table <- function(table) {
  table <- plain_numbers(table)
  if (is.matrix(table) && is.numeric(table)) {
    columns <- lapply(seq_len(ncol(table)), function(i) unname(table[, i]))
    names(columns) <- colnames(table)
    return(list2DF(without_nulls(c(list(gene = rownames(table)), columns))))
  }
  table <- plain_frame(table)
  if (!has_row_names(table) || "gene" %in% tolower(names(table))) {
    return(table)
  }
  list2DF(c(list(gene = rownames(table)), table))
}

# A file tells the order of a factor's levels in a column of its own.
with_level_orders <- function(sheet) {
  orders <- lapply(Filter(is.factor, as.list(sheet)), as.integer)
  list2DF(c(sheet, structure(orders, names = sprintf("level order of %s", names(orders)))))
}
