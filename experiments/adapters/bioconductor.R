# Runs edgeR, DESeq2 or limma-voom as a debench method, under any design.
#
#   command: [Rscript, bioconductor.R, edger, "{counts}", "{matrix}", "{tested}", "{output}"]
arguments <- commandArgs(TRUE)
read <- function(path) {
  table <- read.delim(path, check.names = FALSE, colClasses = "character", na.strings = NULL)
  matrix(as.numeric(unlist(table[-1])), nrow(table), dimnames = list(table[[1]], names(table)[-1]))
}
counts <- read(arguments[2])
design <- read(arguments[3])
tested <- tail(seq_len(ncol(design)), as.integer(arguments[4]))
normalized <- function() edgeR::calcNormFactors(edgeR::DGEList(counts))

methods <- list(
  edger = function() {
    fit <- edgeR::glmFit(edgeR::estimateDisp(normalized(), design), design)
    table <- edgeR::glmLRT(fit, coef = tested)$table
    data.frame(pvalue = table$PValue, log2fc = table[[1]])
  },
  deseq2 = function() {
    data <- DESeq2::DESeqDataSetFromMatrix(round(counts), data.frame(colnames(counts)), design)
    data <- if (length(tested) == 1) {
      DESeq2::DESeq(data)
    } else {
      DESeq2::DESeq(data, test = "LRT", full = design, reduced = design[, -tested, drop = FALSE])
    }
    table <- DESeq2::results(data)
    data.frame(pvalue = table$pvalue, padj = table$padj, log2fc = table$log2FoldChange)
  },
  limma = function() {
    fit <- limma::eBayes(limma::lmFit(limma::voom(normalized(), design), design))
    table <- limma::topTable(fit, coef = tested, number = Inf, sort.by = "none")
    data.frame(pvalue = table$P.Value, log2fc = fit$coefficients[, tested[1]])
  }
)

result <- methods[[match.arg(arguments[1], names(methods))]]()
# A gene with no reads is no test, and would only dilute the adjustment.
result <- cbind(gene = rownames(counts), result)[rowSums(counts) > 0, ]
write.table(result, arguments[5], sep = "\t", row.names = FALSE, qmethod = "double")
