# The rival packages with the settings that debench matches, for the fixtures and the benchmark.
# Each takes counts and a factor of two or more levels, and gives a row for each gene.
quietly <- function(work) {
  suppressMessages(suppressWarnings(capture.output(result <- work)))
  result
}

run_deseq2 <- function(counts, samples, design, ...) {
  data <- DESeq2::DESeqDataSetFromMatrix(counts, samples, design)
  as.data.frame(DESeq2::results(DESeq2::DESeq(data, quiet = TRUE, ...)))
}

run_dss <- function(counts, group) {
  data <- DSS::newSeqCountSet(unname(counts), as.integer(group))
  table <- DSS::waldTest(DSS::estDispersion(DSS::estNormFactors(data)), 1, 2)
  data.frame(pvalue = table$pval[order(table$geneIndex)])
}

run_bayseq <- function(counts, group) {
  models <- list(same = rep(1, length(group)), different = as.integer(group))
  library(baySeq)
  data <- methods::new("countData", data = counts, replicates = group, groups = models,
                       annotation = data.frame(row = seq_len(nrow(counts))))
  baySeq::libsizes(data) <- baySeq::getLibsizes(data, estimationType = "edgeR")
  data <- baySeq::getPriors.NB(data, samplesize = 1000, cl = NULL)
  table <- baySeq::topCounts(baySeq::getLikelihoods(data, cl = NULL), "different", number = Inf)
  table <- table[order(table$row), ]
  data.frame(score = table$likes, padj = table$FDR.different)
}

run_degseq <- function(counts, group) {
  folder <- tempfile()
  table <- data.frame(gene = rownames(counts), counts)
  columns <- split(seq_along(group) + 1, group)
  DEGseq::DEGexp(table, 1, columns[[1]], geneExpMatrix2 = table, geneCol2 = 1,
                 expCol2 = columns[[2]], method = "MARS", outputDir = folder)
  scores <- read.delim(file.path(folder, "output_score.txt"))
  data.frame(score = abs(scores$z.score[match(rownames(counts), scores$GeneNames)]))
}

run_noiseq <- function(counts, group, norm = "tmm") {
  data <- NOISeq::readData(counts, factors = data.frame(group = group))
  found <- NOISeq::noiseq(data, norm = norm, replicates = "biological", factor = "group")
  data.frame(score = found@results[[1]]$prob)
}

run_poissonseq <- function(counts, group) {
  library(PoissonSeq)
  kind <- if (nlevels(group) == 2) "twoclass" else "multiclass"
  table <- PoissonSeq::PS.Main(list(n = counts, y = as.integer(group), type = kind),
                               list(ct.sum = 0, ct.mean = 0, pow.file = ""))
  table <- table[order(table$gname), ]
  data.frame(score = table$tt, padj = table$fdr)
}

run_samseq <- function(counts, group) {
  kind <- if (nlevels(group) == 2) "Two class unpaired" else "Multiclass"
  found <- samr::SAMseq(counts, as.integer(group), resp.type = kind, fdr.output = 1,
                        geneid = seq_len(nrow(counts)), genenames = seq_len(nrow(counts)))
  called <- rbind(found$siggenes.table$genes.up, found$siggenes.table$genes.lo)
  padj <- rep(1, nrow(counts))
  padj[as.integer(called[, "Gene Name"])] <- as.numeric(called[, "q-value(%)"]) / 100
  data.frame(score = abs(found$samr.obj$tt), padj = padj)
}
