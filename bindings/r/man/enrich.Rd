\name{enrich}
\alias{enrich}
\title{Test gene sets}
\description{Tests gene sets on counts and a design, or orders them by the table that
  \code{\link{analyze}} gave.}
\usage{
enrich(genes, sets, ..., samples = NULL, design = NULL, map = NULL,
       options = NULL, annotation = NULL, threads = NULL)
}
\arguments{
  \item{genes}{Counts or a container, as \code{analyze} takes them. With no samples, it is the data
    frame from \code{analyze} or the path of such a table.}
  \item{samples, design, options}{As in \code{analyze}.}
  \item{annotation}{The genes' lengths and GC contents, for normalization by cqn.}
  \item{sets}{A named list of vectors of genes, or a \code{CharacterList}; a data frame whose two
    columns are the set and the gene; or the paths of GMT files. Members that are \code{NA} are left
    out, with a message.}
  \item{\dots}{Any other option of \command{debench enrich}, with \code{_} for \code{-}, such as
    \code{test = "fry"}, \code{term = "group"} or \code{min_size = 10}.}
  \item{map}{A data frame, or the path of a table, with the identifiers of both the genes and the
    sets.}
  \item{threads}{How many threads to use; see \link{debench-package}.}
}
\details{
  The default test calls a set that changes beyond the samples' noise, and also stands out from the
  other genes. A table of results does not show which genes vary together, so it has no default:
  \code{test} must be \code{"mean-rank"} or \code{"over-representation"}, whose p-values are too small.
}
\value{
  A data frame with a row for each tested set, the lowest p-value first. Its columns are
  \code{gene_set}, \code{genes}, \code{direction}, \code{observed}, \code{expected}, \code{pvalue},
  \code{padj} and \code{description}, and then the test's own.
}
\examples{
data <- simulate(list(simulator = "gamma-poisson", genes = 500,
                      de_genes = 50))
sets <- split(data$truth$gene, sign(data$truth$log2fc))
names(sets) <- c("lowered", "unchanged", "raised")
found <- enrich(data$counts, sets, samples = data$samples)
found[c("gene_set", "log2fc", "padj")]
}
