\name{run}
\alias{run}
\alias{check}
\alias{search}
\alias{simulate}
\title{Run an experiment}
\description{
  \code{run} applies every method to every replicate of every scenario, and scores the results.
  \code{check} does the same, and judges the experiment's checks. \code{search} explores the
  settings under each scenario's \code{vary} for cases that break those checks. \code{simulate} draws
  one of the datasets that a run would use.
}
\usage{
run(experiment, out = NULL, ..., set = NULL, threads = NULL)

check(experiment, out = NULL, baseline = NULL, ..., set = NULL,
      threads = NULL)

search(experiment, out = NULL, ..., set = NULL, threads = NULL)

simulate(experiment, scenario = NULL, replicate = NULL, ..., set = NULL,
         threads = NULL)
}
\arguments{
  \item{experiment}{A list, the path of a YAML file or of a folder of them, or a name from
    \code{\link{catalogue}()$experiments}. \code{simulate} also takes one scenario alone.}
  \item{out}{The folder for the results and the report. A second run into it computes only what is
    missing or changed. The default is a temporary folder, which ends with the session.}
  \item{baseline}{Earlier results, or their folder, against which to look for losses.}
  \item{scenario, replicate}{Which dataset to draw; by default the first of the only scenario.}
  \item{\dots}{Any other option of the program's command of the same name, with \code{_} for \code{-}.
    Examples are \code{data = "folder"}, \code{shard = "1/4"}, \code{pdf = TRUE} and
    \code{no_report = TRUE}.}
  \item{set}{A named list of keys to override, such as \code{list(replicates = 50, counts = matrix)}.}
  \item{threads}{How many threads to use; see \link{debench-package}.}
}
\details{
  A list has the keys of the YAML file. The main ones are \code{scenarios}, \code{methods},
  \code{replicates}, \code{seed} and \code{checks}. A scenario is a list of its \code{simulator} and
  that simulator's options, and its \code{sweep} makes a scenario of every combination of the values
  in it. A method is a name, or a list of its \code{name} and its options.
  \code{\link{catalogue}} lists them all.

  Beyond what YAML can say, a method or a simulator may be \link[=own-functions]{a function}, a design
  may be a formula, and a matrix, a data frame or a container may stand for a file. The names of the
  lists \code{methods} and \code{scenarios} become their labels, and a single entry needs no list
  around it. Relative paths start from the current folder.

  \code{simulate} passes a fitted model on to \code{\link[stats]{simulate}} in \pkg{stats}, which it
  masks. Likewise \code{search()} with no argument calls \code{\link[base]{search}} in \pkg{base}.

  The datasets depend on the experiment's \code{seed}, and not on \code{\link{set.seed}}.
}
\value{
  \code{run} gives a data frame of \code{scenario}, \code{method}, \code{metric}, \code{threshold},
  \code{mean}, \code{mcse} (the Monte Carlo standard error) and \code{replicates}. If a method fails on
  any dataset, \code{run} finishes the rest and then raises an error of class \code{debench_failed},
  whose field \code{folder} holds the results.

  \code{check} gives a data frame with a row for each check, whose \code{verdict} is \code{"pass"},
  \code{"fail"} or \code{"inconclusive"}. Unless all pass, it also gives a warning of class
  \code{debench_failed} or \code{debench_inconclusive}.

  \code{search} gives a data frame with a row for each failure that it confirmed, whose \code{causes}
  are the keys that are not at their plain value. It warns likewise if there are any. Try
  \code{search("hard-cases", set = list(methods = list(mine = my_method)))}.

  These frames remember their folder, for \code{\link{query}} and \code{\link{report}}.

  \code{simulate} gives a list of the matrix \code{counts} and the data frames \code{samples} and
  \code{truth}. Single cells come as a sparse matrix, with the data frame \code{cells}.
}
\examples{
experiment <- list(
  replicates = 5,
  scenarios = list(nb = list(
    simulator = "gamma-poisson", genes = 500, de_genes = 100,
    sweep = list(group_sizes = list(c(3, 3), c(10, 10)))
  )),
  methods = c("voom", "edger4-ql"),
  checks = list(metric = "auc", at_least = 0.1)
)
results <- run(experiment)
subset(results, metric == "sensitivity" & threshold == 0.05)

check(experiment)[c("scenario", "method", "mean", "verdict")]

str(simulate(experiment, "nb/group_sizes=3x3", replicate = 2))
}
