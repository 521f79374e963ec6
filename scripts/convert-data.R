# Converts the files in FOLDER/upstream to the tables that the experiments read. Run by fetch-data.
# It needs no package: Bioconductor's objects are taken apart as plain attributes.
folder <- commandArgs(TRUE)[1]
options(scipen = 100)

objects_in <- function(file) {
  objects <- new.env()
  load(file.path(folder, "upstream", file), objects)
  objects
}

values_of <- function(set) get("exprs", attr(set, "assayData"))
samples_of <- function(set) attr(attr(set, "phenoData"), "data")

save_table <- function(table, study, name) {
  path <- file.path(folder, study, name)
  draft <- paste0(path, ".partial")
  dir.create(dirname(path), showWarnings = FALSE)
  connection <- if (endsWith(name, ".gz")) gzfile(draft, "w") else file(draft, "w")
  write.table(table, connection, sep = "\t", quote = FALSE, row.names = FALSE)
  close(connection)
  stopifnot(file.rename(draft, path))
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
transcripts <- read.delim(file.path(folder, "upstream", "TableS1.txt"), check.names = FALSE)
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
