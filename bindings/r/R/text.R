# R's values as the text that the library reads: options and experiments.

is_string <- function(value) is.character(value) && length(value) == 1 && !is.na(value)

is_formula <- function(value) inherits(value, "formula")

# Text of no declared encoding is UTF-8 already if it can be, even in the C locale.
utf8 <- function(texts) {
  must_convert <- Encoding(texts) == "latin1" | !validUTF8(texts)
  texts[must_convert] <- enc2utf8(texts[must_convert])
  texts
}

# bit64's integers are the bits of other numbers until its methods read them. Those too long for a
# double are identifiers, and become text.
plain_numbers <- function(values) {
  if (!inherits(values, "integer64")) {
    return(values)
  }
  if (!requireNamespace("bit64", quietly = TRUE)) refuse("reading an integer64 needs bit64")
  texts <- as.vector(as.character(values))
  plain <- if (any(nchar(texts) > 15, na.rm = TRUE)) texts else as.numeric(texts)
  structure(plain, dim = dim(values), dimnames = dimnames(values), names = names(values))
}

# As short as reads back exactly, whatever the locale and the options digits, scipen and OutDec are.
number_texts <- function(numbers) {
  numbers <- as.double(numbers)
  written <- function(form, values) chartr(",", ".", sprintf(form, values))
  texts <- written("%.15g", numbers)
  finite <- which(is.finite(numbers))
  inexact <- finite[as.numeric(texts[finite]) != numbers[finite]]
  texts[inexact] <- written("%.17g", numbers[inexact])
  texts
}

formula_text <- function(formula) {
  written <- paste(trimws(deparse(formula, width.cutoff = 500)), collapse = " ")
  sub("^~ ?", "~ ", gsub("\\b(splines|stats|base)::", "", written))
}

scalar_texts <- function(values) {
  if (is_formula(values)) {
    return(utf8(formula_text(values)))
  }
  if (!is.atomic(values)) {
    refuse("a ", class(values)[1], " cannot be the value of an option")
  }
  values <- plain_numbers(values)
  if (anyNA(values)) {
    refuse("NA cannot be the value of an option")
  }
  if (is.logical(values)) {
    return(tolower(values))
  }
  texts <- if (is.numeric(values)) number_texts(values) else as.character(values)
  is_path <- startsWith(texts, "~/")
  texts[is_path] <- path.expand(texts[is_path])
  utf8(texts)
}

is_scalar <- function(value) {
  is_formula(value) ||
    (!is.list(value) && length(value) == 1 && is.null(names(value)) && !inherits(value, "AsIs"))
}

without_nulls <- function(values) values[!vapply(values, is.null, NA)]

yaml_quote <- function(texts) {
  texts <- gsub("([\\\\\"])", "\\\\\\1", texts, useBytes = TRUE)
  texts <- gsub("\r", "\\r", texts, fixed = TRUE, useBytes = TRUE)
  sprintf("\"%s\"", gsub("\n", "\\n", texts, fixed = TRUE, useBytes = TRUE))
}

# What has names is a map, and any other list or longer vector is a list.
yaml_text <- function(value) {
  value <- plain_numbers(value)
  if (is_scalar(value) || !(is.list(value) || is.atomic(value))) {
    return(yaml_quote(scalar_texts(value)))
  }
  value <- without_nulls(as.list(if (inherits(value, "AsIs")) unclass(value) else value))
  items <- vapply(value, yaml_text, "")
  if (is.null(names(value))) {
    return(paste0("[", paste(items, collapse = ", "), "]"))
  }
  paste0("{", paste(yaml_quote(utf8(names(value))), items, sep = ": ", collapse = ", "), "}")
}

# An option is repeated for each element of its value, as KEY=VALUE if the elements have names.
option_values <- function(value) {
  value <- plain_numbers(value)
  if (is.null(names(value))) {
    return(if (is.list(value)) vapply(value, scalar_texts, "") else scalar_texts(value))
  }
  value <- without_nulls(as.list(value))
  written <- function(item) if (is_scalar(item)) scalar_texts(item) else yaml_text(item)
  paste(utf8(names(value)), vapply(value, written, ""), sep = "=")
}

option_texts <- function(options) {
  options <- without_nulls(options)
  if (length(options) > 0 && !all(nzchar(names(options) %||% ""))) {
    refuse("every further argument needs a name")
  }
  values <- lapply(options, option_values)
  structure(as.character(unlist(values, use.names = FALSE)),
            names = rep(chartr("_", "-", names(options)), lengths(values)))
}
