# The functions that take a table in memory.

columns_for_c <- function(table) {
  columns <- lapply(table, function(column) {
    if (is.numeric(column)) {
      return(as.double(column))
    }
    levels <- if (is.factor(column)) utf8(levels(column)[!is.na(levels(column))])
    structure(utf8(as.character(column)), levels = levels)
  })
  structure(columns, names = utf8(as.character(names(table))))
}

# Each of the counts, the samples and the genes goes in memory, or as the option that names a file.
call_on_study <- function(verb, study, genes, options, threads, reword = identity) {
  input <- vector("list", 5)
  counts <- study$counts
  if (is.matrix(counts)) {
    input[[1]] <- list(counts, utf8(as.character(rownames(counts))),
                       utf8(as.character(colnames(counts))))
    if (!is.null(study$lengths)) input[[4]] <- as.double(t(study$lengths))
    if (!is.null(study$library_sizes)) input[[5]] <- as.double(study$library_sizes)
  } else if (is.data.frame(counts)) {
    path <- tempfile(fileext = ".tsv")
    on.exit(unlink(path))
    options$counts <- write_table(counts, path)
    reword <- function(text) gsub(path, "the counts", text, fixed = TRUE)
  } else {
    options$counts <- unname(counts)
  }
  if (is.data.frame(study$samples)) {
    input[[2]] <- columns_for_c(study$samples)
  } else {
    options$samples <- study$samples
  }
  if (is.null(dim(genes))) {
    options$genes <- genes
  } else {
    input[[3]] <- columns_for_c(gene_table(genes))
  }
  stop_unless_ok(call_library(verb, input, options, threads, reword))
}

# `options` are the method's own.
call_method <- function(verb, study, genes, given, options, threads) {
  options <- c(option_values(as.list(options)), option_values(as.list(given[["option"]])))
  given[["option"]] <- NULL
  is_chosen <- any(startsWith(options, "normalization="))
  if (keeps_normalization(study, is_chosen, given)) {
    study$library_sizes <- study$normalized_sizes
    options <- c(options, "normalization=total")
  }
  call_on_study(verb, study, genes, c(given, list(option = options)), threads)$tables$genes
}

analyze <- function(counts, samples = NULL, design = NULL, method = NULL, ..., options = NULL,
                    genes = NULL, threads = NULL) {
  study <- if (is_formula(samples) && is.null(design)) {
    as_study(counts, design = samples)
  } else {
    as_study(counts, samples, design)
  }
  if (is.matrix(study$design) || "(Intercept)" %in% colnames(samples)) {
    refuse("the design must be a formula of the samples' columns, and not a model matrix")
  }
  given <- list(design = study$design, method = method, ...)
  call_method("analyze", study, genes, given, options, threads)
}

fit <- function(counts, samples = NULL, ..., options = NULL, genes = NULL, threads = NULL) {
  call_method("fit", as_study(counts, samples), genes, list(...), options, threads)
}

normalize <- function(counts, samples = NULL, method = NULL, ..., genes = NULL, threads = NULL) {
  study <- as_study(counts, samples)
  if (keeps_normalization(study, !is.null(method), list(...))) {
    study$library_sizes <- study$normalized_sizes
    method <- "total"
  }
  call_on_study("normalize", study, genes, list(method = method, ...), threads)$counts
}
