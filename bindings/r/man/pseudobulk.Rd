\name{pseudobulk}
\alias{pseudobulk}
\title{Sum single cells by sample and cell type}
\description{
  Sums the counts of each sample's cells, for each cell type. \code{\link{analyze}} and
  \code{\link{enrich}} take the same cells and arguments, and test each type.
}
\usage{
pseudobulk(counts, sample_column = NULL, type_column = NULL, ...,
           cells = NULL, samples = NULL, threads = NULL)
}
\arguments{
  \item{counts}{A sparse matrix with genes in rows, a \code{SingleCellExperiment}, a \code{Seurat}
    object, or the paths of 10x folders. They must hold raw counts, which are never made dense.}
  \item{sample_column}{The column of the cells' annotation that names each cell's sample. A sample is
    one donor under one condition.}
  \item{type_column}{The column of the cell types, if there are any.}
  \item{\dots}{\code{min_cells}, the fewest cells in a sum, which is 10 by default; or \code{out}, a
    folder to write the sums to instead.}
  \item{cells}{The annotation, as a data frame or a file with a row for each cell. A container has its
    own.}
  \item{samples}{A data frame or a file with more columns for the samples.}
  \item{threads}{How many threads to use; see \link{debench-package}.}
}
\value{
  A list of \code{counts}, a matrix with a column for each sum, and \code{samples}, a data frame with a
  row for each. That has the columns which are the same in all the cells of a sample, and
  \code{cells}. With types, a sum is named \code{TYPE:SAMPLE}, and those two are the columns
  \code{cell_type} and \code{source_sample}.
}
\examples{
counts <- matrix(rpois(20 * 60, 1), 20)
cells <- data.frame(donor = rep(c("a", "b", "c"), 20))
pseudobulk(counts, "donor", cells = cells)$samples
}
