\name{analyze}
\alias{analyze}
\alias{fit}
\alias{normalize}
\title{Analyse a table of counts}
\description{
  \code{analyze} tests each gene for differential expression. \code{fit} fits a Poisson-Tweedie law
  to each gene, with all samples as one group. \code{normalize} adjusts the counts to one library
  size.
}
\usage{
analyze(counts, samples = NULL, design = NULL, method = NULL, ...,
        options = NULL, genes = NULL, threads = NULL)

fit(counts, samples = NULL, ..., options = NULL, genes = NULL,
    threads = NULL)

normalize(counts, samples = NULL, method = NULL, ..., genes = NULL,
          threads = NULL)
}
\arguments{
  \item{counts}{A matrix or a data frame with genes in rows, a \code{SummarizedExperiment}, a
    \code{DGEList}, tximport's list, or the paths of files. A data frame names its genes by its row
    names or by a column. A container's counts are its assay \code{counts}, or its only assay.}
  \item{samples}{A data frame with a row for each sample, a vector of groups, or the path of a file.
    Samples match the counts' columns by their row names or by a column of names, and by position only
    if they have neither. Columns of the counts that are not listed are left out. A container has its
    own samples, so the design may stand here.}
  \item{design}{A formula of the samples' columns, whose last term is tested.
    The default is a \code{DESeqDataSet}'s own design,
    or else the samples' only covariate, or else \code{~ group}.}
  \item{method}{For \code{analyze}, a name from \code{\link{catalogue}()$methods}; the default is
    \code{"sturdy-voom"}. For \code{normalize}, \code{"tmm"} (the default), \code{"rle"},
    \code{"upper-quartile"}, \code{"cqn-equal"}, \code{"cqn"}, \code{"cqn-unequal"},
    \code{"least-library"}, \code{"poisson-fit"}, \code{"total"} or \code{"none"}.}
  \item{\dots}{Any other option of the program's command of the same name, with \code{_} for \code{-}.
    Examples are \code{filter = "none"}, \code{test = "batch"},
    \code{contrast = "group[C] - group[B]"}, \code{baseline = c(group = "B")}, \code{seed = 2} and
    \code{report = "de.html"}.}
  \item{options}{A named list of the method's own options; see \code{\link{catalogue}()$options}.}
  \item{genes}{For normalisation by cqn, a data frame or a file with the columns \code{gene},
    \code{length} and \code{gc}.}
  \item{threads}{How many threads to use; see \link{debench-package}.}
}
\details{
  A factor keeps its level order, so the first level that a sample has is the baseline. The levels of
  a column of text come in the order of their names.

  Unlike in \code{\link{lm}}, a numeric column is not taken for a measurement unless you say so. Write
  \code{numeric(age)}, \code{log(age)}, \code{ns(age, 3)} or \code{poly(age, 2)} for a measurement, and
  \code{factor(lane)} for labels. A bare numeric column is a factor if its values are whole and each
  is seen at least twice, and is otherwise refused. The default and \code{voom-lmfit} also take
  \code{(1 | subject)}.
}
\section{Single cells}{
  With \code{sample_column}, and any \code{type_column}, \code{analyze} takes single cells as
  \code{\link{pseudobulk}} does. It tests each type on its samples' sums, or with the methods
  \code{"nebula"} and \code{"cell-wilcoxon"} on the cells. With types, the result gains the columns
  \code{cell_type} and \code{padj_all_types}, and the attribute \code{"cell_types"} has a row for each.
}
\section{Containers}{
  Effective lengths (tximport's \code{length}, or the assay \code{length} or \code{avgTxLength}) scale
  the counts as tximport's \code{"lengthScaledTPM"} does, unless the counts were made from the
  abundances already. Set \code{ignore_lengths = TRUE} for reads of 3' ends.

  A \code{DGEList}'s \code{lib.size} gives the library sizes. Its \code{norm.factors}, and a
  \code{DESeqDataSet}'s size factors, stand for the method's own normalisation, unless you choose one
  in \code{options}, or by \code{method} in \code{normalize}. So do offsets and normalisation factors
  that hold only the lengths and a factor for each sample. Other offsets, and weights, are refused.
}
\value{
  \code{analyze} gives a data frame with a row for each gene, in the order of the counts. Its columns
  are \code{gene}, \code{mean}, \code{log2fc}, \code{statistic}, \code{pvalue}, \code{padj},
  \code{score}, \code{status}, the method's own, \code{se}, \code{ci_low} and \code{ci_high}. The
  \code{status} is \code{"ok"}, or says why the gene has no result. With \code{checks = TRUE} or a
  \code{report}, its attribute \code{"checks"} is a data frame of \code{check}, \code{verdict} and
  \code{text}, which says whether the list can be trusted.

  \code{fit} gives a data frame of \code{gene}, \code{mean}, \code{dispersion}, \code{shape},
  \code{loglik}, \code{gof_statistic}, \code{gof_pvalue} and \code{status}. \code{normalize} gives a
  matrix.
}
\examples{
data <- simulate(list(simulator = "gamma-poisson", genes = 500,
                      de_genes = 50, block_sd = 0.3))
genes <- analyze(data$counts, data$samples, ~ block + group,
                 method = "deseq2")
head(genes[order(genes$pvalue), 1:6])

head(fit(data$counts))
normalize(data$counts, method = "rle")[1:3, 1:6]
}
