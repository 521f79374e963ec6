# The one way into libdebench, and how its statuses and notices become conditions.

status_classes <- c("debench_failed", "debench_bad_input", "debench_inconclusive",
                    "debench_cancelled", "debench_no_memory")

`%||%` <- function(value, otherwise) if (is.null(value)) otherwise else value

condition_of <- function(classes, message, ...) {
  structure(list(message = message, call = NULL, ...), class = c(classes, "condition"))
}

refuse <- function(...) {
  stop(condition_of(c("debench_bad_input", "debench_error", "error"), paste0(...)))
}

tell <- function(...) {
  message(condition_of(c("debench_message", "message"), paste0(..., "\n")))
}

# `...` are further fields of the condition.
stop_unless_ok <- function(answer, ...) {
  if (answer$status != 0) {
    classes <- c(status_classes[answer$status], "debench_error", "error")
    stop(condition_of(classes, answer$message, ...))
  }
  answer
}

# Returns the callback. A total of 0 ends the bar.
progress_bar <- function() {
  bar <- NULL
  function(done, total) {
    if (total == 0) {
      if (!is.null(bar)) close(bar)
      bar <<- NULL
    } else if (isTRUE(getOption("debench.progress", interactive()))) {
      bar <<- bar %||% utils::txtProgressBar(style = 3, file = stderr())
      utils::setTxtProgressBar(bar, done / total)
    }
  }
}

# The library takes 0 for its default.
thread_count <- function(threads) {
  threads <- threads %||% getOption("debench.threads")
  if (is.null(threads)) {
    return(0L)
  }
  if (!is.numeric(threads) || length(threads) != 1 || !threads %in% 1:1024) {
    refuse("threads must be a whole number from 1 to 1024")
  }
  as.integer(threads)
}

column_for_c <- function(column) {
  if (is.numeric(column)) {
    return(as.double(column))
  }
  levels <- if (is.factor(column)) utf8(levels(column)[!is.na(levels(column))])
  structure(utf8(as.character(column)), levels = levels)
}

# As src/convert.h has it. A frame's columns that are themselves tables or lists can be in no
# design, and are left out.
table_for_c <- function(table) {
  table <- plain_numbers(table)
  if (is.matrix(table) && is.numeric(table)) {
    headings <- c("", colnames(table) %||% character(ncol(table)))
    if (!is.double(table)) storage.mode(table) <- "double"
    labels <- rownames(table) %||% seq_len(nrow(table))
    return(list(utf8(headings), list(column_for_c(labels), table)))
  }
  columns <- Filter(function(column) is.atomic(column) && is.null(dim(column)), columns_of(table))
  list(utf8(as.character(names(columns))), lapply(columns, column_for_c))
}

frame_of_columns <- function(columns) {
  list2DF(lapply(columns, function(column) {
    if (is.null(levels(column))) column else factor(as.vector(column), levels(column))
  }))
}

# `input` is a path, an experiment as a list, or a list of the lengths, library sizes and cells.
# The tables and cells within an experiment or the options join `tables`. Returns the status, the
# message, the counts, the tables and the cells.
call_library <- function(verb, input = list(NULL, NULL, NULL), options = list(), threads = NULL,
                         tables = list()) {
  hold <- function(value, key) {
    if (is_table(value) || is_held_cells(value)) {
      name <- make.unique(c(names(tables), sprintf("<%s>", key)), " ")[length(tables) + 1]
      tables[[name]] <<- value
      return(name)
    }
    if (is.list(value)) value[] <- Map(hold, value, names(value) %||% rep(key, length(value)))
    value
  }
  if (is.list(input) && !is.null(names(input))) input <- yaml_text(hold(input, "table"))
  options <- option_texts(hold(options, "table"))
  progress <- progress_bar()
  on.exit(progress(0, 0))
  are_cells <- vapply(tables, is_held_cells, NA)
  held <- list(lapply(tables[!are_cells], table_for_c), tables[are_cells])
  answer <- .Call(C_call_library, verb, input, options, held,
                  list(thread_count(threads), tell, progress))
  answer$tables <- lapply(answer$tables, frame_of_columns)
  answer
}

catalogue <- function() {
  stop_unless_ok(call_library("list"))$tables
}
