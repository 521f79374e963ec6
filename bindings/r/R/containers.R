# What Bioconductor's containers and tximport's list hold beside their counts. Each part is honoured
# or refused.

is_tximport_list <- function(value) {
  is.list(value) && !is.object(value) && all(c("counts", "length") %in% names(value))
}

numbers_of <- function(table) {
  if (!is.null(table)) as.matrix(plain_numbers(table)) + 0
}

parts_of_summarized_experiment <- function(container) {
  assays <- SummarizedExperiment::assays(container)
  has_counts <- "counts" %in% names(assays)
  if (!has_counts && length(assays) > 1) {
    refuse("the container has several assays, and none is called 'counts'; call the right one ",
           "that, or give it as assay(x, name), with colData(x) as the samples")
  }
  samples <- SummarizedExperiment::colData(container)
  factors <- numbers_of(assays[["normalizationFactors"]])
  # Summing cells into samples leaves a column that has no values.
  has_size_factors <- has_counts && !all(is.na(samples[["sizeFactor"]]))
  # DESeq2 keeps avgTxLength only for counts that need it.
  scaling <- S4Vectors::metadata(container)[["countsFromAbundance"]]
  list(counts = assays[[if (has_counts) "counts" else 1]], samples = samples,
       design = attr(container, "design"), abundance = assays[["abundance"]],
       lengths = assays[["avgTxLength"]] %||% assays[["length"]],
       scaling = if ("avgTxLength" %in% names(assays)) "no" else scaling,
       size_factors = if (has_size_factors) samples[["sizeFactor"]], weights = assays[["weights"]],
       offsets = if (is.null(factors)) numbers_of(assays[["offset"]]) else log(factors))
}

parts_of_dge_list <- function(container) {
  sizes <- container$samples$lib.size
  factors <- container$samples$norm.factors
  size_factors <- if (any(factors != 1)) sizes * factors
  expanded <- function(values) edgeR::expandAsMatrix(values, dim(container$counts))
  offsets <- container[["offset"]]
  if (is.null(offsets) && !is.null(container[["offset.prior"]])) {
    offsets <- t(t(expanded(container[["offset.prior"]])) + log(sizes * factors))
  }
  list(counts = container$counts, samples = container$samples, library_sizes = sizes,
       size_factors = size_factors, weights = container[["weights"]],
       offsets = if (!is.null(offsets)) expanded(offsets))
}

parts_of <- function(counts) {
  if (inherits(counts, "SummarizedExperiment")) {
    parts_of_summarized_experiment(counts)
  } else if (inherits(counts, "DGEList")) {
    parts_of_dge_list(counts)
  } else if (inherits(counts, "EList")) {
    list(counts = counts[["E"]], weights = counts[["weights"]])
  } else if (is_tximport_list(counts)) {
    list(counts = counts[["counts"]], lengths = counts[["length"]],
         abundance = counts[["abundance"]], scaling = counts[["countsFromAbundance"]])
  } else {
    list(counts = counts)
  }
}

# One matrix of a list may have been subset, sorted or renamed without the others.
aligned <- function(values, counts, what) {
  values <- numbers_of(values)
  places <- lapply(1:2, function(side) {
    wanted <- dimnames(counts)[[side]]
    own <- dimnames(values)[[side]]
    found <- match(wanted, own)
    if (length(found) > 0 && !anyNA(found) && !anyDuplicated(wanted)) {
      return(found)
    }
    # Position serves where names were replaced, unless those that are left have moved.
    if (dim(values)[side] != dim(counts)[side] ||
          isTRUE(any(wanted != own & !is.na(found)))) {
      refuse("the ", what, " are not those of the counts' ", c("genes", "samples")[side])
    }
    seq_len(dim(counts)[side])
  })
  values[places[[1]], places[[2]], drop = FALSE]
}

# Within a sample, counts go as abundance times length. Scaled ones go as abundance times the gene's
# mean length, or as abundance alone.
look_scaled <- function(counts, lengths, abundance) {
  misfit <- function(expected) {
    logs <- log(counts / expected)
    logs[counts < 10 | !is.finite(logs)] <- NA
    sum(abs(t(logs) - colMeans(logs, na.rm = TRUE)), na.rm = TRUE)
  }
  min(misfit(abundance * rowMeans(lengths)), misfit(abundance)) < misfit(abundance * lengths)
}

# NULL if there are none, or if the counts already allow for them.
lengths_to_use <- function(parts, counts) {
  if (is.null(parts[["lengths"]]) || !identical(parts[["scaling"]] %||% "no", "no")) {
    return(NULL)
  }
  lengths <- aligned(parts[["lengths"]], counts, "lengths")
  can_tell <- is.null(parts[["scaling"]]) && !is.null(parts[["abundance"]])
  if (can_tell && look_scaled(counts, lengths, aligned(parts$abundance, counts, "abundances"))) {
    tell("the counts were already made from the abundances, so they are not scaled by length again")
    return(NULL)
  }
  lengths
}

# Offsets can be honoured if they hold no more than the lengths and a factor for each sample.
factors_in_offsets <- function(offsets, lengths, counts) {
  rest <- offsets - log(lengths %||% 1)
  rest <- rest - rowMeans(rest)
  if (!isTRUE(all(abs(t(rest) - colMeans(rest)) < 1e-6))) {
    refuse("the container has an offset or a normalization factor for each count, which debench ",
           "cannot use. If they come from lengths, give tximport's list itself. Otherwise give ",
           "its counts and its samples, with the normalization cqn if they come from cqn")
  }
  # Scaling by length keeps each sample's total, and so changes its depth.
  scaled <- if (is.null(lengths)) counts else counts / lengths * rowMeans(lengths)
  exp(colMeans(rest)) * colSums(counts) / colSums(scaled)
}

# Gives the `lengths`, the `library_sizes`, and the `normalized_sizes` that the container's own
# normalization gives. Any may be NULL.
depths_of <- function(parts, counts) {
  if (!is.null(parts[["weights"]]) && !isTRUE(all(numbers_of(parts[["weights"]]) == 1))) {
    refuse("the container has weights, which debench cannot use; to do without them, give its ",
           "counts and its samples")
  }
  given <- without_nulls(parts[c("lengths", "library_sizes", "size_factors", "offsets")])
  if (length(given) == 0) {
    return(list())
  }
  counts <- as.matrix(counts)
  if (!is.numeric(counts)) refuse("a container's counts must be numbers alone")
  lengths <- lengths_to_use(parts, counts)
  factors <- parts[["size_factors"]]
  if (!is.null(parts[["offsets"]])) factors <- factors_in_offsets(parts$offsets, lengths, counts)
  sizes <- parts[["library_sizes"]]
  if (!all(c(length(sizes), length(factors)) %in% c(0, ncol(counts)))) {
    refuse("the container's samples are not the columns of its counts")
  }
  # An empty sample, which the sheet may leave out, has no say in the scale.
  ratios <- log((sizes %||% colSums(counts)) / factors)
  list(lengths = lengths, library_sizes = sizes,
       normalized_sizes = if (!is.null(factors)) factors * exp(mean(ratios[is.finite(ratios)])))
}

# The container's own normalization holds, unless the caller has chosen another, or ignores the
# lengths that it was found with.
keeps_normalization <- function(study, is_chosen, given) {
  if (is.null(study$normalized_sizes)) {
    return(FALSE)
  }
  is_kept <- !is_chosen && !isTRUE(given[["ignore_lengths"]])
  tell("the container's own normalization is ", if (is_kept) "used" else "not used")
  is_kept
}

# An experiment's table holds only counts.
counts_for_experiment <- function(study, ignores_lengths = NULL) {
  has_own_sizes <- !is.null(study$library_sizes) &&
    !isTRUE(all.equal(unname(study$library_sizes), unname(colSums(as.matrix(study$counts)))))
  if (has_own_sizes || !is.null(study$normalized_sizes)) {
    tell("the container's library sizes and normalization are not used: in an experiment, each ",
         "method finds its own for each dataset")
  }
  if (is.null(study$lengths) || isTRUE(ignores_lengths)) {
    return(study$counts)
  }
  scaled <- study[c("counts", "samples", "lengths")]
  call_on_study("normalize", scaled, NULL, list(method = "none"), NULL)$counts
}
