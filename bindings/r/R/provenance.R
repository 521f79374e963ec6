# What the store keeps of a function, so that a reader can tell what was run.

source_of <- function(fn, helpers) {
  written <- function(code) paste(deparse(code, control = "useSource"), collapse = "\n")
  helpers <- Filter(function(helper) !identical(helper, fn), helpers)
  parts <- c(written(fn), sprintf("%s <- %s", names(helpers), vapply(helpers, written, "")))
  gsub("[\001-\010\013\014\016-\037\177]", "", paste(parts, collapse = "\n\n"), useBytes = TRUE)
}

# With the packages that they attach, as edgeR attaches limma. Those that come with R have its
# version.
versions_of <- function(packages) {
  describe <- function(package) suppressWarnings(utils::packageDescription(package))
  installed <- function(names) Filter(is.list, lapply(names, describe))
  depends <- unlist(lapply(installed(packages), `[[`, "Depends"))
  attached <- trimws(sub("\\(.*", "", unlist(strsplit(as.character(depends), ","))))
  found <- installed(setdiff(c(packages, attached), "R"))
  own <- Filter(function(about) !identical(about$Priority, "base"), found)
  toString(c(vapply(own, function(about) paste(about$Package, about$Version), ""),
             paste("R", getRversion())))
}
