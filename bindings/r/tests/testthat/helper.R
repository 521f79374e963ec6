quietly <- suppressMessages

scenario <- list(simulator = "gamma-poisson", genes = 300, de_genes = 60, group_sizes = c(4, 4),
                 mean = "lognormal(4, 1)")
dataset <- simulate(scenario)
counts <- dataset$counts
samples <- dataset$samples

pvalues <- function(...) quietly(analyze(...))$pvalue

run_methods <- function(methods, scenarios = scenario, replicates = 2, threads = 1) {
  quietly(run(list(replicates = replicates, scenarios = scenarios, methods = methods),
              threads = threads))
}

# scripts/test-r sets these, which lead out of the package.
outside <- function(variable) {
  skip_if(Sys.getenv(variable) == "", paste(variable, "is not set"))
  Sys.getenv(variable)
}

save_table <- function(table) {
  path <- tempfile(fileext = ".tsv")
  write.table(table, path, sep = "\t", quote = FALSE, row.names = FALSE)
  path
}

# Runs R code in a session of its own, and gives what it printed.
in_new_session <- function(code) {
  script <- tempfile(fileext = ".R")
  writeLines(if (is.character(code)) code else deparse(code), script)
  system2(file.path(R.home("bin"), "Rscript"), c("--vanilla", shQuote(script)), stdout = TRUE,
          env = c("R_TESTS=", paste0("R_LIBS=", shQuote(paste(.libPaths(), collapse = ":")))))
}
