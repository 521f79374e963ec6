# Runs in the R processes that the library starts, one for each thread and function.

read_table <- function(path) {
  utils::read.delim(path, check.names = FALSE, colClasses = "character", na.strings = character(),
                    encoding = "UTF-8")
}

read_matrix <- function(path) {
  read <- function(...) {
    scan(path, ..., sep = "\t", quote = "\"", na.strings = character(), quiet = TRUE,
         encoding = "UTF-8")
  }
  headings <- read("", nlines = 1)[-1]
  columns <- read(c(list(""), rep(list(0), length(headings))), skip = 1)
  matrix(unlist(columns[-1]), ncol = length(headings), dimnames = list(columns[[1]], headings))
}

# A column is a factor if it is text, or if the model took it for one. The model's baseline is the
# level that has no coefficient, and comes first. The others follow in the model's order.
as_covariate <- function(cells, heading, coefficients) {
  cells[cells %in% c("", "NA")] <- NA
  levels <- unique(cells[!is.na(cells)])
  levels <- levels[order(tolower(levels), method = "radix")]
  places <- match(tolower(sprintf("%s[%s]", heading, levels)), tolower(coefficients), nomatch = 0)
  values <- utils::type.convert(cells, as.is = TRUE)
  if (is.numeric(values) && all(places == 0) && heading != "group") {
    return(values)
  }
  factor(cells, levels[order(places)])
}

read_samples <- function(path, coefficients) {
  samples <- read_table(path)
  covariates <- setdiff(names(samples), "sample")
  samples[covariates] <- Map(as_covariate, samples[covariates], covariates, list(coefficients))
  rownames(samples) <- samples$sample
  samples
}

# The genes that a vector's names stand for, or NULL. sapply adds to each the name of its value, as
# in gene1.p.value.
genes_of_names <- function(names, genes) {
  if (is.null(names) || any(names %in% genes)) {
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
  gene_table(answer)
}

# A table with a column of genes, from a vector or a table that may go by position instead.
per_gene <- function(answer, genes, heading, what) {
  table <- table_of_answer(answer, genes, heading, what)
  if ("gene" %in% tolower(names(table))) {
    return(table)
  }
  names_genes <- function(column, heading) {
    (!is.numeric(column) || is_gene_column(column, heading)) && any(name_texts(column) %in% genes)
  }
  naming <- match(TRUE, unlist(Map(names_genes, table, names(table))))
  if (!is.na(naming)) {
    return(list2DF(c(list(gene = name_texts(table[[naming]])), table[-naming])))
  }
  if (nrow(table) != length(genes)) {
    stop(what, " has ", nrow(table), " values for ", length(genes), " genes, and no names",
         call. = FALSE)
  }
  # A sorted frame remembers its rows' places.
  list2DF(c(list(gene = genes[attr(table, "row.names")]), table))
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
  asked <- intersect(names(arguments_of(own$fn, role)), offered_arguments[[role]])
  values <- c(first, offered[asked], own$fixed, own_values(words, saved$choices))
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
  sys.source(system.file("lib/experiments/adapters/worker.R", package = "debench"), adapter)
  versions <- c(paste(saved$packages, vapply(saved$packages, getNamespaceVersion, "")),
                paste("R", getRversion()))
  adapter$serve(function(fingerprint, seed, ...) task(saved, as.integer(seed), ...),
                version = toString(versions))
}

serve_method <- function() {
  serve_function(function(saved, seed, output, counts, samples, matrix, tested, formula, ...) {
    counts <- read_matrix(counts)
    design <- read_matrix(matrix)
    samples <- read_samples(samples, colnames(design))
    offered <- list(samples = samples, group = samples[["group"]], design = design, seed = seed,
                    tested = utils::tail(seq_len(ncol(design)), as.integer(tested)),
                    formula = if (formula != "none") stats::as.formula(formula, globalenv()))
    answer <- call_function(saved, "method", offered, c(character(), ...), list(counts = counts))
    write_table(per_gene(answer, rownames(counts), "pvalue", "the method's result"), output)
  })
}

write_dataset <- function(dataset, folder) {
  if (!is.list(dataset) || !all(c("counts", "truth") %in% names(dataset))) {
    stop("a simulator must return a list of counts, samples and truth", call. = FALSE)
  }
  study <- suppressMessages(
    as_study(dataset[["counts"]], dataset[["samples"]], dataset[["design"]])
  )
  if (!is.data.frame(study$samples)) {
    stop("a simulator must return samples, as a data frame or a vector", call. = FALSE)
  }
  counts <- gene_table(counts_for_experiment(study))
  truth <- per_gene(dataset[["truth"]], counts$gene, "de", "the truth")
  if (is.logical(truth[["de"]])) truth$de <- as.integer(truth$de)
  design <- list(key = "design", value = scalar_texts(study$design %||% ~group))
  tables <- list(counts = counts, samples = with_level_orders(study$samples), truth = truth,
                 design = design)
  Map(write_table, tables, file.path(folder, paste0(names(tables), ".tsv")))
}

serve_simulator <- function() {
  serve_function(function(saved, seed, output, replicate, ...) {
    offered <- list(seed = seed, replicate = as.integer(replicate))
    write_dataset(call_function(saved, "simulator", offered, c(character(), ...)), output)
  })
}
