# Lets an R script serve debench as a worker: it starts once, and then takes dataset after dataset.
#
# Source this file, and call `serve` with a function that takes the script's arguments, as text.
# Run by hand, or without `worker: true`, the script does one task and ends.
serve <- function(task, version = NULL) {
  arguments <- commandArgs(TRUE)
  pipes <- Sys.getenv(c("DEBENCH_REQUESTS", "DEBENCH_REPLIES"))
  Sys.unsetenv(names(pipes))
  # Otherwise R holds warnings back until the script ends, and they would miss their task.
  options(warn = max(1, getOption("warn")))
  folder <- getwd()
  run <- function(arguments) {
    setwd(folder)
    version_file <- Sys.getenv("DEBENCH_VERSION_FILE")
    if (!is.null(version) && nzchar(version_file)) writeLines(version, version_file)
    do.call(task, as.list(arguments))
  }
  if (!all(nzchar(pipes))) {
    return(invisible(run(arguments)))
  }

  finish <- close_tables # A task may empty the global environment.
  sinks <- sink.number()
  repeat {
    outcome <- try({
      run(arguments)
      finish(sinks)
    })
    # Opened anew each time, as a task may close all of R's connections.
    replies <- file(pipes[2], "w", raw = TRUE)
    writeLines(if (inherits(outcome, "try-error")) "failed" else "done", replies)
    close(replies)
    requests <- file(pipes[1], "r", raw = TRUE)
    request <- readLines(requests, n = 1)
    close(requests)
    if (length(request) == 0) break
    words <- strsplit(paste0(request, "\t"), "\t", fixed = TRUE)[[1]]
    arguments <- vapply(tail(words, length(arguments)), URLdecode, "", USE.NAMES = FALSE)
  }
}

# R would write out what a task left in a connection's buffer only as the script ends. `sinks` is
# the number of diversions that stay.
close_tables <- function(sinks) {
  while (sink.number() > sinks) sink()
  for (connection in lapply(getAllConnections(), getConnection)) {
    name <- summary(connection)$description
    is_table <- grepl("(output|counts|samples|truth|design)[.]tsv", name)
    if (is_table && isOpen(connection, "write")) close(connection)
  }
}
