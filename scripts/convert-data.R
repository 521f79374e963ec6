# Converts the files in FOLDER/upstream to the tables that the experiments read. Run by fetch-data.
# Only the Gene Ontology needs packages: Bioconductor's objects are taken apart as plain attributes.
folder <- commandArgs(TRUE)[1]
options(scipen = 100)

upstream <- function(file) file.path(folder, "upstream", file)

objects_in <- function(file) {
  objects <- new.env()
  load(upstream(file), objects)
  objects
}

values_of <- function(set) get("exprs", attr(set, "assayData"))
samples_of <- function(set) attr(attr(set, "phenoData"), "data")

save_file <- function(study, name, write_to) {
  path <- file.path(folder, study, name)
  draft <- paste0(path, ".partial")
  dir.create(dirname(path), showWarnings = FALSE)
  connection <- if (endsWith(name, ".gz")) gzfile(draft, "w") else file(draft, "w")
  write_to(connection)
  close(connection)
  stopifnot(file.rename(draft, path))
}

save_table <- function(table, study, name) {
  save_file(study, name, function(connection) {
    write.table(table, connection, sep = "\t", quote = FALSE, row.names = FALSE)
  })
}

save_sets <- function(sets, descriptions, name) {
  lines <- paste(names(sets), descriptions, vapply(sets, paste, "", collapse = "\t"), sep = "\t")
  save_file("genesets", name, function(connection) writeLines(lines, connection))
}

save_study <- function(study, values, ..., name = "counts.tsv.gz", key = "gene") {
  table <- data.frame(rownames(values), values, check.names = FALSE)
  names(table)[1] <- key
  save_table(table, study, name)
  save_table(data.frame(sample = colnames(values), ...), study, "samples.tsv")
}

sex_in <- function(set, samples) as.character(samples_of(set)[samples, "gender"])

pickrell1 <- objects_in("pickrell1.rda")$pickrell1.eset
save_study("pickrell1", values_of(pickrell1),
           sex = sex_in(pickrell1, colnames(values_of(pickrell1))))

dexus <- objects_in("dexus.RData")
save_study("pickrell", dexus$countsPickrell,
           sex = sex_in(objects_in("pickrell.rda")$pickrell.eset, colnames(dexus$countsPickrell)))
save_study("montgomery", dexus$countsMontgomery,
           sex = sex_in(objects_in("montgomery.rda")$montgomery.eset,
                        colnames(dexus$countsMontgomery)))
mice <- colnames(dexus$countsBottomly)
save_study("bottomly", dexus$countsBottomly, strain = sub("_.*", "", mice),
           batch = sub(".*_", "", mice))
primates <- colnames(dexus$countsGilad)
save_study("gilad", dexus$countsGilad,
           species = c(HS = "human", PT = "chimpanzee", RM = "rhesus")[substr(primates, 1, 2)],
           sex = c(F = "female", M = "male")[substr(primates, 3, 3)])
save_study("li", dexus$countsLi, run = colnames(dexus$countsLi))

# One transcript for each symbol: that with the most exons.
transcripts <- read.delim(upstream("TableS1.txt"), check.names = FALSE)
transcripts <- transcripts[order(-transcripts$NbrOfExons), ]
transcripts <- transcripts[!duplicated(transcripts$Symbol), ]
tuch <- as.matrix(transcripts[, -(1:3)])
rownames(tuch) <- transcripts$Symbol
save_study("tuch", tuch, patient = sub("[NT]", "", colnames(tuch)),
           tissue = ifelse(endsWith(colnames(tuch), "N"), "normal", "tumour"))

huang <- objects_in("commonPickrellHuang.RData")$huangArrayRMAnoBatchCommon_eset
arrays <- values_of(huang)
save_study("huang", round(arrays[!duplicated(rownames(arrays)), ], 6),
           sex = tolower(samples_of(huang)$Gender), batch = samples_of(huang)$Batch,
           name = "expression.tsv.gz", key = "entrez")

genes <- objects_in("annotEnsembl63.rda")$annotEnsembl63
save_table(data.frame(gene = rownames(genes), symbol = genes$Symbol, chromosome = genes$Chr,
                      entrez = genes$EntrezID, length = genes$Length, gc = genes$GCcontent),
           "ensembl63", "genes.tsv.gz")
save_table(data.frame(gene = objects_in("hkGenes.rda")$hkGenes), "ensembl63", "housekeeping.tsv")
sex <- objects_in("genderGenes.rda")
save_table(data.frame(gene = c(sex$msYgenes, sex$XiEgenes),
                      set = rep(c("MSY", "XiE"), c(length(sex$msYgenes), length(sex$XiEgenes)))),
           "ensembl63", "sex-specific.tsv")

# Each archive holds one htseq-count file for each replicate, which ends in five rows of totals.
unpacked <- tempfile()
replicates <- unlist(lapply(c("WT", "Snf2"), function(strain) {
  untar(upstream(paste0(strain, "_countdata.tar.gz")), exdir = unpacked, tar = "internal")
  list.files(unpacked, paste0("^", strain, "_.*gbgout$"))
}))
yeast <- sapply(replicates, function(file) {
  rows <- head(read.delim(file.path(unpacked, file), header = FALSE, quote = ""), -5)
  setNames(rows[[2]], rows[[1]])
})
colnames(yeast) <- sub("_MID.*", "", replicates)
is_bad <- colnames(yeast) %in% sub("_MID.*", "", readLines(upstream("exclude.lst")))
save_study("schurch", yeast, group = ifelse(startsWith(replicates, "WT"), "WT", "snf2"),
           quality = ifelse(is_bad, "bad", "clean"))

site <- objects_in("ILM_refseq_gene_COH.rda")$ILM_refseq_gene_COH
lanes <- as.matrix(site[, -(1:4)])
rownames(lanes) <- as.character(site$EntrezID)
seqc <- t(rowsum(t(lanes), sub("_L.*", "", colnames(lanes))))
save_study("seqc", seqc, group = sub("_.*", "", colnames(seqc)))

taqman <- objects_in("taqman.rda")$taqman
assays <- function(group, field) as.matrix(taqman[paste0(group, 1:4, "_", field)])
log2_ratio <- rowMeans(log2(assays("B", "value"))) - rowMeans(log2(assays("A", "value")))
save_table(data.frame(gene = taqman$EntrezID, symbol = taqman$Symbol,
                      log2_B_over_A = round(log2_ratio, 4),
                      present_A = rowSums(assays("A", "detection") == "P"),
                      present_B = rowSums(assays("B", "detection") == "P"), taqman[, -(1:2)]),
           "seqc", "taqman.tsv")

spikes <- setNames(objects_in("ERCC.RData")$ERCCMix1and2, c("gene", "subpool", "mix1", "mix2"))
spikes <- spikes[!is.na(spikes$subpool), ]
spikes$log2_mix2_over_mix1 <- round(log2(spikes$mix2 / spikes$mix1), 4)
save_table(spikes, "seqc", "ercc.tsv")

tb <- as.matrix(read.delim(upstream("tb-suscept_counts.txt"), row.names = 1,
                          check.names = FALSE))
donors <- read.delim(upstream("tb-suscept_experiment-info.txt"), row.names = 1)[colnames(tb), ]
outliers <- read.delim(upstream("tb-suscept_outliers.txt"))$sample
save_study("blischak", tb, group = donors$treatment,
           donors[c("individual", "status", "infection", "arrival", "extraction", "master_mix",
                    "rin")],
           outlier = ifelse(colnames(tb) %in% outliers, "yes", "no"))

muscle <- t(objects_in("gtex_expr.rda")$gtex_expr)
traits <- objects_in("gtex_traits.rda")$gtex_traits
traits <- traits[match(colnames(muscle), traits$SUBJID), ]
save_study("gtex_muscle", muscle, group = c("male", "female")[traits$SEX], age = traits$AGE,
           hardy = traits$DTHHRDY)

cortex <- objects_in("DaMiRseq_SE.rda")$SE
traits <- attr(attr(cortex, "colData"), "listData")
save_study("gtex_cortex", attr(attr(attr(cortex, "assays"), "data"), "listData")[[1]],
           group = traits$class, sex = traits$sex, age = traits$age, hardy = traits$death,
           center = sub(", ", "_", traits$center))

# A 10x folder, and a table of the cells. Each of `matrices` is a dgCMatrix of the same genes.
save_cells <- function(study, matrices, cells, is_kept = TRUE) {
  joined <- function(part) unlist(lapply(matrices, part), use.names = FALSE)
  sizes <- joined(function(own) diff(attr(own, "p")))
  is_kept <- rep_len(is_kept, length(sizes))
  is_written <- rep(is_kept, sizes)
  genes <- attr(matrices[[1]], "Dimnames")[[1]]
  cells <- cells[is_kept, ]
  save_file(study, "matrix.mtx.gz", function(connection) {
    writeLines(c("%%MatrixMarket matrix coordinate integer general",
                 paste(length(genes), nrow(cells), sum(is_written)),
                 sprintf("%d %d %d", joined(function(own) attr(own, "i"))[is_written] + 1L,
                         rep(seq_len(nrow(cells)), sizes[is_kept]),
                         as.integer(joined(function(own) attr(own, "x"))[is_written]))),
               connection)
  })
  save_file(study, "features.tsv.gz", function(connection) {
    writeLines(paste(genes, genes, "Gene Expression", sep = "\t"), connection)
  })
  save_file(study, "barcodes.tsv.gz", function(connection) writeLines(cells$cell, connection))
  save_table(cells, study, "cells.tsv.gz")
}

types <- c("AST-FB", "Endothelial", "Microglia")
nuclei <- lapply(types, function(type) readRDS(upstream(paste0("PFC_", type, ".rds"))))
barcodes <- lapply(nuclei, function(own) attr(own, "Dimnames")[[2]])
brains <- sub("^[^_]*_", "", unlist(barcodes))
# The matrices have no diagnoses. These are from the labels in the upstream repository's R logs.
with_autism <- c(5144, 5278, 5294, 5403, 5419, 5531, 5565, 5841, 5864, 5939, 5945, 5978, 6033)
donors <- sub("_.*", "", brains)
save_cells("velmeshev", nuclei,
           data.frame(cell = unlist(barcodes), sample = brains,
                      cell_type = rep(types, lengths(barcodes)), donor = donors,
                      diagnosis = ifelse(donors %in% with_autism, "ASD", "Control")))

b_cells <- objects_in("Bcells_sce.rda")$Bcells_sce
traits <- attr(attr(b_cells, "colData"), "listData")
save_cells("kang_b", attr(attr(attr(b_cells, "assays"), "data"), "listData")["counts"],
           data.frame(cell = paste0(traits$stim, "_", attr(attr(b_cells, "colData"), "rownames")),
                      sample = paste0(traits$stim, "_", traits$ind), cell_type = traits$cell,
                      donor = traits$ind, condition = traits$stim),
           traits$multiplets == "singlet")

curated <- unclass(objects_in("c2BroadSets.RData")$c2BroadSets)
save_sets(setNames(lapply(curated, attr, "geneIds"), vapply(curated, attr, "", "setName")),
          "MSigDB 3.0 C2", "c2.v3.entrez.gmt.gz")

atlases <- objects_in("combine-expression.rda")$dataset
protein_atlas <- atlases[["Protein-Atlas"]]$expressionData
gtex <- atlases[["GTEx-Combine"]]$expressionData
measured <- sort(union(rownames(protein_atlas), rownames(gtex)), method = "radix")
tissues_expressing <- function(tpm) unname(rowSums(tpm >= 1)[measured])
symbols <- atlases$humanGeneMapping
save_table(data.frame(gene = measured, symbol = symbols$Gene.name[match(measured, symbols$Gene)],
                      hpa_tissues_of_35 = tissues_expressing(protein_atlas),
                      gtex_tissues_of_29 = tissues_expressing(gtex)),
           "breadth", "breadth.tsv.gz")

# A term has the genes of its descendants too.
save_ontology <- function() {
  terms <- lapply(AnnotationDbi::as.list(org.Hs.eg.db::org.Hs.egGO2ALLEGS),
                  function(ids) sort(unique(as.integer(ids))))
  terms <- terms[lengths(terms) >= 5]
  terms <- terms[sort(names(terms), method = "radix")]
  save_sets(terms, AnnotationDbi::Term(GO.db::GOTERM)[names(terms)], "go.entrez.gmt.gz")
}

is_installed <- function(package) suppressMessages(requireNamespace(package, quietly = TRUE))
if (is_installed("GO.db") && is_installed("org.Hs.eg.db")) {
  save_ontology()
} else {
  message("The Gene Ontology is left out, as it needs R's GO.db and org.Hs.eg.db (Debian: ",
          "r-bioc-go.db and r-bioc-org.hs.eg.db). Install them and run this again.")
}
