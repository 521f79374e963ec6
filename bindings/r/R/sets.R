# Gene sets, from the shapes that they have in R.

# Bioconductor's lists, such as a CharacterList, are no lists to R.
is_any_list <- function(value) is.list(value) || inherits(value, "List")

member_texts <- function(members, name) {
  if (is_any_list(members)) {
    return(as.character(unlist(lapply(as.list(members), member_texts, name))))
  }
  if (is.logical(members) && !all(is.na(members)) || !is.atomic(members) && !is.null(members)) {
    refuse("the set '", name, "' must be a vector of genes, not a ", class(members)[1])
  }
  members <- plain_numbers(members)
  texts <- if (is.numeric(members)) number_texts(members) else as.character(members)
  replace(texts, is.na(members), NA)
}

# A set has several genes, and a gene may have several identifiers, as mapIds lists them. Each gets
# a row of its own. `owners` name the rows in messages.
with_row_for_each <- function(table, owners = NULL) {
  columns <- columns_of(table)
  for (i in which(vapply(columns, function(column) is.list(column) && !is_table(column), NA))) {
    members <- Map(member_texts, columns[[i]], owners %||% names(columns)[i])
    members[lengths(members) == 0] <- NA_character_
    columns <- lapply(columns, `[`, rep(seq_along(members), lengths(members)))
    columns[[i]] <- unlist(members, use.names = FALSE)
  }
  list2DF(columns)
}

enrich <- function(genes, sets, ..., samples = NULL, design = NULL, map = NULL, options = NULL,
                   annotation = NULL, threads = NULL) {
  if (is_table(sets)) {
    sets <- with_row_for_each(sets)
  } else if (is_any_list(sets)) {
    names <- names(sets) %||% ""
    if (anyNA(names) || !all(nzchar(names))) refuse("each gene set needs a name")
    sets <- with_row_for_each(list2DF(list(set = names, gene = unname(as.list(sets)))), names)
  }
  if (is_table(map)) map <- with_row_for_each(map)
  given <- list(sets = if (is_table(sets)) sets else unname(sets), map = map, ...)
  if (is.null(samples) && !has_cells(genes, given) && is.null(parts_of(genes)[["samples"]])) {
    given <- c(given, list(design = design, option = options))
    return(call_on_study("enrich", list(), genes, given, threads)$tables$sets)
  }
  study <- as_designed_study(genes, samples, design, given)
  call_method("enrich", study, annotation, c(given, list(design = study$design)), options,
              threads)$sets
}
