# Runs in the R processes that the library starts, one for each thread and function.

# The genes that a vector's names stand for, or NULL. sapply adds to each the name of its value, as
# in gene1.p.value.
genes_of_names <- function(names, genes) {
  if (is.null(names) || is.null(genes) || any(names %in% genes)) {
    return(names)
  }
  for (gene in genes[which(startsWith(names[1], paste0(genes, ".")))]) {
    ending <- substring(names[1], nchar(gene) + 1)
    places <- match(names, paste0(genes, ending))
    if (!anyNA(places)) {
      return(genes[places])
    }
  }
}

is_vector <- function(answer) is.atomic(answer) && length(dim(answer)) < 2 && length(answer) > 0

table_of_answer <- function(answer, genes, heading, what) {
  answer <- plain_numbers(answer)
  if (is.matrix(answer) && ncol(answer) == 1 && is.null(colnames(answer))) answer <- answer[, 1]
  if (is_vector(answer)) {
    columns <- list(genes_of_names(names(answer), genes), as.vector(answer))
    return(list2DF(without_nulls(structure(columns, names = c("gene", heading)))))
  }
  if (is.null(dim(answer)) && !is.list(answer)) {
    stop(what, " must be a vector or a data frame, not ", class(answer)[1], call. = FALSE)
  }
  answer
}

load_function <- function(fingerprint) {
  path <- file.path(Sys.getenv("DEBENCH_R_FUNCTIONS"), fingerprint)
  if (!file.exists(path)) {
    stop("this command serves an R function, and runs only from the session that has the function")
  }
  saved <- readRDS(path)
  for (source in saved$sources) {
    pkgload::load_all(source, compile = FALSE, helpers = FALSE, attach_testthat = FALSE,
                      quiet = TRUE)
  }
  for (package in saved$packages) {
    suppressPackageStartupMessages(library(package, character.only = TRUE))
  }
  # Loaded during a call, a package would set its own options over the session's.
  lapply(saved$namespaces, loadNamespace)
  saved
}

# The value of each KEY=LABEL. A label that the session did not write came from `set`.
own_values <- function(words, choices) {
  keys <- sub("=.*", "", words)
  values <- Map(function(word, key) {
    label <- substring(word, nchar(key) + 2)
    if (label == sprintf("{%s}", key)) {
      stop("'", key, "' is a key of debench's own; give the argument another name", call. = FALSE)
    }
    choices[[word]] %||% utils::type.convert(label, as.is = TRUE)
  }, words, keys)
  structure(values, names = keys)
}

# Each dataset gets a fresh copy of the function and its globals, so that no result depends on what
# a worker did before. `first` is a list of what goes by position.
call_function <- function(saved, role, offered, words, first = list()) {
  own <- unserialize(saved$parcel)
  rm(list = names(globalenv()), envir = globalenv())
  list2env(own$globals, globalenv())
  arguments <- arguments_of(own$fn, role)
  given <- c(own$fixed, own_values(words, saved$choices))
  asked <- setdiff(intersect(names(arguments), names(offered)), names(given))
  if (!asks_for_cells(arguments)) asked <- setdiff(asked, "cells")
  values <- c(first, offered[asked], given)
  # By symbol, so that an error shows a short call and not the data.
  symbols <- lapply(names(values), as.symbol)
  names(symbols) <- replace(names(values), seq_along(first), "")
  scope <- list2env(structure(list(own$fn), names = role), parent = globalenv())
  # Relative paths mean what they do in the session.
  before <- setwd(saved$folder)
  on.exit(setwd(before))
  leave_session <- enter_session(own$session, offered$seed)
  on.exit(leave_session(), add = TRUE)
  eval(as.call(c(as.symbol(role), symbols)), values, scope)
}

# The protocol is that of the adapters for R scripts.
serve_function <- function(task) {
  saved <- load_function(commandArgs(TRUE)[1])
  adapter <- new.env()
  sys.source(system.file("experiments/adapters/worker.R", package = "debench"), adapter)
  adapter$serve(function(fingerprint, seed, ...) task(saved, as.integer(seed), ...),
                version = saved$versions)
}

give_tables <- function(output, ...) {
  stop_unless_ok(call_library("answer", output, tables = list(...)))
}

serve_method <- function() {
  serve_function(function(saved, seed, output, path, tested, formula, ...) {
    task <- stop_unless_ok(call_library("task", path))
    counts <- task$counts
    samples <- `rownames<-`(task$tables$samples, colnames(counts))
    design <- `rownames<-`(as.matrix(task$tables$design[-1]), colnames(counts))
    offered <- list(samples = samples, group = samples[["group"]], design = design, seed = seed,
                    tested = utils::tail(seq_len(ncol(design)), as.integer(tested)),
                    formula = if (formula != "none") stats::as.formula(formula, globalenv()))
    if (!is.null(task$cells)) {
      cells <- cells_of_answer(task)
      counts <- cells$counts
      rows <- match(cells$cells$sample, rownames(samples))
      offered$cells <- cells$cells
      offered["group"] <- list(samples[["group"]][rows])
      offered$design <- `rownames<-`(design[rows, , drop = FALSE], colnames(counts))
    }
    answer <- call_function(saved, "method", offered, c(character(), ...), list(counts = counts))
    give_tables(output, result = table_of_answer(answer, rownames(counts), "pvalue", "the result"))
  })
}

table_of_design <- function(design) list(key = "design", value = scalar_texts(design %||% ~group))

# A container of samples names each once.
gives_cells <- function(dataset) {
  counts <- dataset[["counts"]]
  !is.null(dataset[["cells"]]) || inherits(counts, "Seurat") ||
    (inherits(counts, "SingleCellExperiment") && anyDuplicated(counts[["sample"]]) > 0)
}

give_cells <- function(dataset, output) {
  truth <- table_of_answer(dataset[["truth"]], rownames(dataset[["counts"]]), "de", "the truth")
  tables <- list(counts = held_cells(dataset[["counts"]], dataset[["cells"]]), truth = truth,
                 samples = dataset[["samples"]], design = table_of_design(dataset[["design"]]))
  do.call(give_tables, c(output, without_nulls(tables)))
}

give_dataset <- function(dataset, output) {
  if (!is.list(dataset) || !all(c("counts", "truth") %in% names(dataset))) {
    stop("a simulator must return a list of counts, samples and truth", call. = FALSE)
  }
  if (gives_cells(dataset)) {
    return(give_cells(dataset, output))
  }
  study <- suppressMessages(
    as_study(dataset[["counts"]], dataset[["samples"]], dataset[["design"]])
  )
  if (!is_table(study$samples)) {
    stop("a simulator must return samples, as a data frame or a vector", call. = FALSE)
  }
  truth <- table_of_answer(dataset[["truth"]], rownames(study$counts), "de", "the truth")
  give_tables(output, counts = counts_for_experiment(study), samples = study$samples, truth = truth,
              design = table_of_design(study$design))
}

serve_simulator <- function() {
  serve_function(function(saved, seed, output, replicate, ...) {
    offered <- list(seed = seed, replicate = as.integer(replicate))
    give_dataset(call_function(saved, "simulator", offered, c(character(), ...)), output)
  })
}
