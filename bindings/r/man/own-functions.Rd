\name{own-functions}
\alias{own-functions}
\title{Your own method or simulator}
\description{
  In an experiment for \code{\link{run}}, a method or a simulator may be an R function. It runs in
  other R processes, one for each thread, which start once and then take dataset after dataset.
}
\section{A method}{
  Put the function in \code{methods}, or in a list as its \code{command}. Its first argument gets the
  matrix of counts, after the scenario's filter. It may ask for any of these by name:
  \describe{
    \item{\code{group}}{The factor of groups, with the baseline first.}
    \item{\code{samples}}{The data frame of all covariates.}
    \item{\code{design}, \code{tested}}{The model matrix, and the numbers of its columns to test. Only
      these follow a scenario's \code{test} and \code{contrast}.}
    \item{\code{formula}}{The design, in debench's notation; see \code{\link{analyze}}.}
    \item{\code{cells}}{Asks for single cells in place of their sums, and gets their data frame, with
      \code{sample} and \code{total}. The counts are then a sparse matrix, and \code{group} and
      \code{design} go by cell.}
    \item{\code{seed}}{The number that was given to \code{set.seed} for this dataset.}
  }
  It returns a vector of p-values, or a data frame with \code{pvalue} or \code{score}, and optionally
  \code{padj}, \code{log2fc}, \code{se}, \code{ci_low} and \code{ci_high}. The tables of edgeR, limma
  and DESeq2 are understood as they are. Genes match by their names, or else by position.
}
\section{A simulator}{
  Give the function as a scenario's \code{simulator}. It may ask for \code{seed} and \code{replicate}.
  It returns a list of \code{counts} and \code{samples}, as \code{analyze} takes them, and
  \code{truth}. That is a logical vector of the genes that differ, or a data frame of \code{de} and
  \code{log2fc}. The design is \code{~ group}, unless the list has a \code{design}.
  For single cells, the list has sparse \code{counts} and the data frame \code{cells}, with
  \code{sample}, \code{group} and optionally \code{cell_type}, which the truth then has too.
}
\section{What the function sees}{
  Its other arguments take the keys of their names from beside the function, or from the \code{sweep}.

  It brings the environments that it closes over, and the global variables, functions and attached
  packages that its code names. A variable that it reaches only through \code{get} or \code{eval}, a
  connection and an external pointer do not come along. Packages that were loaded by
  \code{pkgload::load_all} do, and so do the session's options, locale, \code{RNGkind()} and
  environment variables. A change inside a package, as by \code{assignInNamespace}, does not.

  Each dataset gets a fresh copy of all this, and its own random seed, so results do not depend on the
  number of threads. Stored results are reused until the function's code, or a value that it uses,
  changes. Such a change also gives a simulator other seeds. The options and environment variables
  that the code names count as values. A method is also run again after a change in the locale, in
  \code{RNGkind()}, or in an option of R's such as \code{contrasts}.

  Its warnings and messages are kept in \code{\link{query}(results, "task_log")}.
}
\examples{
overdispersed <- function(size) {
  de <- seq_len(300) <= 60
  group <- rep(c("control", "treated"), each = 5)
  means <- 100 * 3^outer(de * c(-1, 1), group == "treated")
  counts <- matrix(rnbinom(length(means), size, mu = means), nrow(means))
  list(counts = counts, samples = group, truth = de)
}
poisson <- function(counts, group) {
  totals <- rowsum(t(counts), group)
  2 * pnorm(-abs(totals[1, ] - totals[2, ]) / sqrt(colSums(totals)))
}
results <- run(list(
  replicates = 3,
  scenarios = list(mine = list(simulator = overdispersed, size = 10)),
  methods = list(poisson = poisson, "voom")
), threads = 1)
subset(results, metric == "efdr" & threshold == 0.05)
}
