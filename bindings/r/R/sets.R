# Gene sets, from the shapes that they have in R.

# Bioconductor's lists, such as a CharacterList, are no lists to R.
is_any_list <- function(value) is.list(value) || inherits(value, "List")

is_missing_name <- function(names) is.na(names) | !nzchar(names)

member_texts <- function(members, name) {
  if (is_any_list(members)) {
    return(as.character(unlist(lapply(as.list(members), member_texts, name))))
  }
  if (is.logical(members) && !all(is.na(members)) || !is.atomic(members) && !is.null(members)) {
    refuse("the set '", name, "' must be a vector of genes, not a ", class(members)[1])
  }
  members <- plain_numbers(members)
  replace(utf8(name_texts(members)), is.na(members), NA)
}

sets_of_frame <- function(table) {
  table <- as_frame(table)
  if (length(table) != 2) refuse("a data frame of sets has two columns: the set and the gene")
  names <- member_texts(table[[1]], names(table)[1])
  if (length(names) != nrow(table)) refuse("each row of a data frame of sets must name one set")
  has_no_set <- is_missing_name(names)
  if (any(has_no_set)) tell("left out the rows that name no set: ", sum(has_no_set))
  split(table[[2]][!has_no_set], names[!has_no_set])
}

write_gene_sets <- function(sets, path) {
  names <- names(sets) %||% ""
  if (any(is_missing_name(names))) refuse("each gene set needs a name")
  members <- Map(member_texts, as.list(sets), names)
  genes <- unlist(members, use.names = FALSE)
  if (anyNA(genes)) tell("left out the sets' members that are NA: ", sum(is.na(genes)))
  broken <- grep("[\t\r\n]", c(names, genes), value = TRUE, useBytes = TRUE)
  if (length(broken) > 0) refuse("the name '", broken[1], "' has a tab or a line end")
  line <- function(name, genes) paste(c(name, "", genes[!is.na(genes)]), collapse = "\t")
  # In quotes, no name is taken for a comment.
  write_utf8(mapply(line, cell_texts(names), members), path)
}

# A gene may have several identifiers, as mapIds lists them. Each gets a row of its own.
with_row_for_each <- function(map) {
  map <- as_frame(map)
  if (has_row_names(map) && !"gene" %in% tolower(names(map))) {
    map <- list2DF(c(list(gene = rownames(map)), map))
  }
  for (i in which(vapply(map, function(column) is.list(column) && is.null(dim(column)), NA))) {
    cells <- lapply(map[[i]], member_texts, names(map)[i])
    cells[lengths(cells) == 0] <- NA_character_
    map <- map[rep(seq_along(cells), lengths(cells)), , drop = FALSE]
    map[[i]] <- unlist(cells, use.names = FALSE)
    rownames(map) <- NULL
  }
  map
}

enrich <- function(genes, sets, ..., threads = NULL) {
  with_folder(function(folder) {
    if (is_table(sets)) sets <- sets_of_frame(sets)
    if (is_any_list(sets)) sets <- write_gene_sets(sets, staged_path("sets", folder))
    given <- list(sets = unname(sets), ...)
    if (is_table(given[["map"]])) given[["map"]] <- with_row_for_each(given[["map"]])
    call_on_study("enrich", list(), genes, stage_tables(given, folder), threads,
                  function(text) without_folder(text, folder))$tables$sets
  })
}
