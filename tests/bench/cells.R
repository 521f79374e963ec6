# Times the methods that take cells beside their packages, in memory and on one thread.
#
#   Rscript tests/bench/cells.R DATA_FOLDER
#
# It needs the packages debench, presto and nebula.
read_cells <- function(study) {
  path <- function(name) file.path(commandArgs(TRUE)[1], study, name)
  counts <- methods::as(Matrix::readMM(path("matrix.mtx.gz")), "CsparseMatrix")
  cells <- read.delim(path("cells.tsv.gz"), row.names = 1)
  dimnames(counts) <- list(read.delim(path("features.tsv.gz"), header = FALSE)[[1]],
                           rownames(cells))
  list(counts = counts, cells = cells)
}

seconds <- function(work, times) {
  median(replicate(times, system.time(utils::capture.output(invisible(work())))[[3]]))
}

compare <- function(what, ours, theirs, times) {
  taken <- c(seconds(ours, 7), seconds(theirs, times))
  cat(sprintf("%-40s %7.3f s against %7.3f s: %5.1f times\n", what, taken[1], taken[2],
              taken[2] / taken[1]))
}

ours <- function(counts, cells, design, method) {
  function() {
    suppressMessages(debench::analyze(counts, design, method = method, cells = cells,
                                      sample_column = "sample", threads = 1))
  }
}

for (study in c("velmeshev", "kang_b")) {
  data <- read_cells(study)
  is_paired <- study == "kang_b"
  design <- if (is_paired) ~condition else ~diagnosis
  logs <- log1p(data$counts %*% Matrix::Diagonal(x = 1e4 / Matrix::colSums(data$counts)))
  compare(paste("cell-wilcoxon on", study), ours(data$counts, data$cells, design, "cell-wilcoxon"),
          function() presto::wilcoxauc(logs, data$cells[[all.vars(design)]]), 7)

  # The package wants each subject's cells together.
  subjects <- if (is_paired) data$cells$donor else data$cells$sample
  chosen <- intersect(order(subjects), which(is_paired | data$cells$cell_type == "Microglia"))
  counts <- data$counts[seq(1, nrow(data$counts), 6), chosen]
  cells <- data$cells[chosen, ]
  compare(paste("nebula on", nrow(counts), "genes of", study),
          ours(counts, cells, if (is_paired) ~ condition + (1 | donor) else design, "nebula"),
          function() {
            nebula::nebula(counts, subjects[chosen], model.matrix(design, cells),
                           offset = pmax(Matrix::colSums(counts), 1), ncore = 1)
          }, 1)
}
