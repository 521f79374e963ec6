\name{enrich}
\alias{enrich}
\title{Test gene sets}
\description{Tests gene sets on the table that \code{\link{analyze}} gave.}
\usage{
enrich(genes, sets, ..., map = NULL, threads = NULL)
}
\arguments{
  \item{genes}{The data frame from \code{analyze}, or the path of such a table.}
  \item{sets}{A named list of vectors of genes, or a \code{CharacterList}; a data frame whose two
    columns are the set and the gene; or the paths of GMT files. Members that are \code{NA} are left
    out, with a message.}
  \item{\dots}{Any other option of \command{debench enrich}, with \code{_} for \code{-}, such as
    \code{test = "over-representation"}, \code{alternative = "up"} or \code{min_size = 10}.}
  \item{map}{A data frame, or the path of a table, with the identifiers of both the results and the
    sets.}
  \item{threads}{How many threads to use; see \link{debench-package}.}
}
\details{
  The default test asks whether a set's genes rank higher than the other tested genes. Both tests take
  genes to be independent, which those of a pathway seldom are, so the p-values are too small. Use them
  to order sets.
}
\value{
  A data frame with a row for each tested set, the lowest p-value first. Its columns are
  \code{gene_set}, \code{genes}, \code{direction}, \code{observed}, \code{expected}, \code{pvalue},
  \code{padj} and \code{description}.
}
\examples{
data <- simulate(list(simulator = "gamma-poisson", genes = 500,
                      de_genes = 50))
genes <- analyze(data$counts, data$samples)
sets <- split(data$truth$gene, sign(data$truth$log2fc))
names(sets) <- c("lowered", "unchanged", "raised")
enrich(genes, sets)[c("gene_set", "pvalue", "padj")]
}
