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

frame_of_columns <- function(columns) {
  list2DF(lapply(columns, function(column) {
    if (is.null(levels(column))) column else factor(as.vector(column), levels(column))
  }))
}

# `input` is a path, or a list of the parts of debench_data, as src/convert.h has them.
# `reword` is applied to every message. Returns the status, the message, the counts and the tables.
call_library <- function(verb, input = vector("list", 5), options = list(), threads = NULL,
                         reword = identity) {
  progress <- progress_bar()
  on.exit(progress(0, 0))
  callbacks <- list(function(text) tell(reword(text)), progress)
  answer <- .Call(C_call_library, verb, input, option_texts(options), thread_count(threads),
                  callbacks)
  answer$message <- reword(answer$message)
  answer$tables <- lapply(answer$tables, frame_of_columns)
  answer
}

catalogue <- function() {
  stop_unless_ok(call_library("list"))$tables
}
