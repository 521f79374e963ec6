# The functions that take a table in memory.

call_on_study <- function(verb, study, genes, options, threads) {
  depths <- list(if (!is.null(study$lengths)) as.double(t(study$lengths)),
                 if (!is.null(study$library_sizes)) as.double(study$library_sizes), study$cells)
  options <- c(list(counts = study$counts, samples = study$samples, genes = genes), options)
  stop_unless_ok(call_library(verb, depths, options, threads))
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
  call_on_study(verb, study, genes, c(given, list(option = options)), threads)$tables
}

as_designed_study <- function(counts, samples, design, given) {
  convert <- if (has_cells(counts, given)) as_cell_study else as_study
  study <- if (is_formula(samples) && is.null(design)) {
    convert(counts, NULL, samples)
  } else {
    convert(counts, samples, design)
  }
  if (is.matrix(study$design) || "(Intercept)" %in% colnames(samples)) {
    refuse("the design must be a formula of the samples' columns, and not a model matrix")
  }
  study
}

analyze <- function(counts, samples = NULL, design = NULL, method = NULL, ..., options = NULL,
                    genes = NULL, threads = NULL) {
  study <- as_designed_study(counts, samples, design, list(...))
  given <- list(design = study$design, method = method, ...)
  tables <- call_method("analyze", study, genes, given, options, threads)
  checks <- tables$checks
  # Each cell type's checks start with their conclusion.
  for (row in which(checks$check == checks$check[1] & checks$verdict == "warning")) {
    words <- paste(c(checks$cell_type[row], checks$text[row]), collapse = ": ")
    warning(warningCondition(words, class = "debench_check_warning"))
  }
  if (!is.null(tables$genes)) {
    structure(tables$genes, checks = checks, cell_types = tables$cell_types)
  }
}

fit <- function(counts, samples = NULL, ..., options = NULL, genes = NULL, threads = NULL) {
  call_method("fit", as_study(counts, samples), genes, list(...), options, threads)$genes
}

normalize <- function(counts, samples = NULL, method = NULL, ..., genes = NULL, threads = NULL) {
  study <- as_study(counts, samples)
  if (keeps_normalization(study, !is.null(method), list(...))) {
    study$library_sizes <- study$normalized_sizes
    method <- "total"
  }
  call_on_study("normalize", study, genes, list(method = method, ...), threads)$counts
}
