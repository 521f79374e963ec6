\name{expect_calibrated}
\alias{expect_calibrated}
\alias{expect_checks_pass}
\title{Guard a method's calibration with testthat}
\description{
  \code{expect_calibrated} passes if a method's false discovery rate and its type I error are shown,
  with 95\% confidence, to be within a limit, and it finds some of the DE genes.
  \code{expect_checks_pass} passes if all the checks of an
  experiment do.
}
\usage{
expect_calibrated(method, scenarios = NULL, level = 0.05,
                  at_most = 1.2 * level, replicates = 100, ..., set = NULL)

expect_checks_pass(experiment, ...)
}
\arguments{
  \item{method}{\link[=own-functions]{A function}, or any other entry of an experiment's \code{methods}.}
  \item{scenarios}{One scenario or a list of them, as for \code{\link{run}}. The default is the six of
    the experiment \code{"fair-tests"}, among them small, paired and unequal groups.}
  \item{level}{The nominal level at which genes are called.}
  \item{at_most}{The limit on both rates. A calibrated test sits at its level, so leave a margin.}
  \item{replicates}{The number of datasets for each scenario.}
  \item{experiment, \dots, set}{As for \code{\link{check}}, such as \code{baseline} or \code{threads}.}
}
\details{
  An inconclusive check fails the expectation, and the message says how many replicates would settle
  it. The datasets are the same each time, so the verdict changes only if the method does.
}
\value{The data frame of verdicts, invisibly.}
\examples{
if (requireNamespace("testthat", quietly = TRUE)) {
  testthat::test_that("edger4-ql holds its error rates", {
    expect_calibrated("edger4-ql")
  })
}
}
