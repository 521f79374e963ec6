\name{query}
\alias{query}
\alias{finding}
\alias{report}
\alias{export_results}
\alias{merge_results}
\title{Read the results of a run}
\description{
  \code{finding} says in words what a run found, as the report and the program do.
  \code{query} reads the store of results. \code{report} draws the report and opens it in the browser.
  \code{export_results} writes the results as files. \code{merge_results} joins the shards of a run.
}
\usage{
finding(results)

query(results, sql = "metric_summary")

report(results, ..., browse = interactive())

export_results(results, format, out, ...)

merge_results(parts, out, ...)
}
\arguments{
  \item{results}{What \code{\link{run}} or \code{\link{check}} returned, or a folder that they or the
    program wrote to.}
  \item{sql}{One SQL \code{SELECT}, or the name of a view. Among the views are \code{metric_summary},
    \code{replicate_metrics}, \code{method_differences}, \code{gene_results},
    \code{scenario_parameters}, \code{task_log} and \code{check_results}.}
  \item{browse}{Whether to open the report.}
  \item{format}{\code{"tsv"}, \code{"json"} or \code{"icobra"}.}
  \item{out}{The file or folder to write.}
  \item{parts}{A list of results, or of their folders.}
  \item{\dots}{Any other option of the program's command, such as \code{pdf = TRUE} for a report or
    \code{view = "task_log"} for an export.}
}
\value{
  \code{finding} gives a text for each topic, named by it, or for a folder of experiments by the
  experiment.
  \code{query} gives a data frame; for a folder of experiments, its first column is the
  \code{experiment}. \code{merge_results} gives what \code{run} does. The others give the path that
  they wrote, invisibly.
}
\examples{
results <- run(list(
  replicates = 3,
  scenarios = list(simulator = "gamma-poisson", genes = 500, de_genes = 50),
  methods = c("voom", "wilcoxon")
))
writeLines(finding(results))
head(query(results, "gene_results"))
query(results, "SELECT * FROM method_differences WHERE metric = 'auc'")
export_results(results, "json", tempfile(fileext = ".json"))
if (nzchar(Sys.which("gnuplot"))) report(results)
}
