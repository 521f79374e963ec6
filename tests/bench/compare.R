# Times debench beside the R packages, one thread each, on the same tables, in one run.
#
#   [R_LIBS=FOLDER] Rscript tests/bench/compare.R DEBENCH DATA [PATTERN]
#
# debench's time is its whole process, reading and writing included; a package's is only its calls
# inside R, once it is loaded. A case is skipped if R finds no fitting version of its package.
#
# PATTERN is a regular expression that chooses cases by name. Each name starts with its set:
#   target   the work for which a least ratio is set
#   other    like work on other tables and designs
#   mode     the options of voom-lmfit
#   older    edgeR 3, and the packages that the remaining methods follow
arguments <- commandArgs(TRUE)
stopifnot("usage: compare.R DEBENCH DATA [PATTERN]" = length(arguments) >= 2)
debench <- arguments[1]
data_folder <- arguments[2]
pattern <- if (length(arguments) > 2) arguments[3] else ""
script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
packages <- new.env()
source(file.path(dirname(script), "..", "support", "packages.R"), local = packages)
annotation_file <- file.path(data_folder, "ensembl63", "genes.tsv.gz")

read_counts <- function(path) {
  as.matrix(read.delim(path, row.names = 1, check.names = FALSE))
}

# With `genes`, an even sample of that many.
read_study <- function(name, counts = file.path(data_folder, name, "counts.tsv.gz"), total = 20,
                       genes = Inf) {
  sheet <- file.path(data_folder, name, "samples.tsv")
  samples <- read.delim(sheet, colClasses = "factor", check.names = FALSE)
  counts <- read_counts(counts)[, as.character(samples$sample)]
  counts <- counts[rowSums(counts) >= total, ]
  rows <- round(seq(1, nrow(counts), length.out = min(genes, nrow(counts))))
  list(counts = counts[rows, ], samples = samples, sheet = sheet)
}

cqn_study <- function() {
  path <- tempfile()
  words <- c("normalize", file.path(data_folder, "pickrell1", "counts.tsv.gz"), "--method", "cqn",
             "--genes", annotation_file, "--filter", "mean-log-cpm:0.1", "--output", path)
  stopifnot(system2(debench, shQuote(words), stderr = FALSE) == 0)
  read_study("pickrell1", path, total = 0)
}

seconds <- function(work) {
  system.time(packages$quietly(work))[["elapsed"]]
}

time_debench <- function(study, words) {
  input <- tempfile(fileext = ".tsv")
  write.table(data.frame(gene = rownames(study$counts), study$counts, check.names = FALSE), input,
              sep = "\t", quote = FALSE, row.names = FALSE)
  words <- c(words[1], input, words[-1], "--samples", study$sheet, "--threads", "1",
             "--output", tempfile())
  # A shell holds the clock, as R takes tens of milliseconds to fork itself.
  timed <- c("-c", "TIMEFORMAT=%R; time \"$@\" 2>/dev/null", "bash", debench, words)
  median(replicate(5, {
    printed <- system2("bash", shQuote(timed), stdout = TRUE, stderr = TRUE)
    stopifnot(is.null(attr(printed, "status")))
    as.numeric(printed)
  }))
}

# tweeDEseq tests each gene alone, so a systematic sample in order of the largest count, which sets
# its cost, estimates its time on the whole table.
time_tweedeseq <- function(study, every = 50) {
  by_cost <- order(apply(study$counts, 1, max))
  some <- study$counts[by_cost[seq(every / 2, length(by_cost), every)], ]
  seconds(tweeDEseq::tweeDE(some, study$samples$sex)) * nrow(study$counts) / nrow(some)
}

time_cqn <- function(study) {
  genes <- read.delim(annotation_file)
  annotation <- data.frame(length = genes$length, gc = genes$gc, row.names = genes$gene)
  suppressMessages(library(cqn))
  seconds(tweeDEseq::normalizeCounts(study$counts, annot = annotation, method = "cqn"))
}

time_edger3 <- function(study, fit, test) {
  design <- model.matrix(~ patient + tissue, study$samples)
  seconds({
    data <- edgeR::calcNormFactors(edgeR::DGEList(study$counts))
    test(fit(edgeR::estimateDisp(data, design), design))
  })
}

time_deseq <- function(study) {
  seconds({
    data <- DESeq::newCountDataSet(study$counts, study$samples$strain)
    data <- DESeq::estimateDispersions(DESeq::estimateSizeFactors(data))
    DESeq::nbinomTest(data, "B6", "D2")
  })
}

# A package is slower on its first call than on its later ones, so quick work is warmed up.
warm_seconds <- function(work) {
  first <- seconds(work())
  if (first > 5) first else median(replicate(if (first > 2) 1 else 3, seconds(work())))
}

analyze <- function(method, design, options = NULL) {
  c("analyze", "--method", method, "--design", design, "--filter", "none",
    rbind(rep("--option", length(options)), options))
}

# `fits` tells whether a version of the package does this work.
case <- function(package, study, ours, theirs, fits = function(version) TRUE) {
  list(package = package, study = study, ours = ours, theirs = theirs, fits = fits)
}

whole <- function(name) function() read_study(name)

# `work` takes a DGEList with its TMM factors, the matrix of the fixed effects, and the sheet.
dge_case <- function(package, least_version, name, design, ours, work) {
  theirs <- function(study) {
    fixed <- model.matrix(as.formula(sub(" \\+ \\(1.*", "", design)), study$samples)
    warm_seconds(function() {
      work(edgeR::calcNormFactors(edgeR::DGEList(study$counts)), fixed, study$samples)
    })
  }
  case(package, whole(name), ours, theirs, function(version) version >= least_version)
}

edger4_case <- function(name, design) {
  dge_case("edgeR", "4", name, design, analyze("edger4-ql", design), function(data, fixed, ...) {
    edgeR::glmQLFTest(edgeR::glmQLFit(data, fixed))
  })
}

voom_case <- function(name, design) {
  dge_case("limma", "3.54", name, design, analyze("voom", design), function(data, fixed, ...) {
    limma::eBayes(limma::lmFit(limma::voom(data, fixed), fixed))
  })
}

# `arguments` gives those of voomLmFit from the sheet.
voom_lmfit_case <- function(name, design, options = NULL, arguments = function(samples) NULL,
                            test = limma::eBayes) {
  ours <- analyze("voom-lmfit", design, options)
  dge_case("edgeR", "4", name, design, ours, function(data, fixed, samples) {
    test(do.call(edgeR::voomLmFit, c(list(data, fixed), arguments(samples))))
  })
}

deseq2_case <- function(name, design) {
  case("DESeq2", whole(name), analyze("deseq2", design), function(study) {
    warm_seconds(function() packages$run_deseq2(study$counts, study$samples, as.formula(design)))
  })
}

glmgampoi_case <- function(name, design) {
  case("glmGamPoi", whole(name), analyze("deseq2", design), function(study) {
    warm_seconds(function() {
      fit <- glmGamPoi::glm_gp(study$counts, as.formula(design), study$samples, on_disk = FALSE)
      glmGamPoi::test_de(fit, contrast = tail(colnames(fit$Beta), 1))
    })
  })
}

pt_case <- function(study) {
  case("tweeDEseq", study, analyze("pt", "~ sex", "normalization=none"), time_tweedeseq)
}

dexus_case <- function(study) {
  case("dexus", study, c("analyze", "--method", "dexus"), function(study) {
    seconds(dexus::dexus(study$counts))
  })
}

edger3_case <- function(method, fit, test) {
  theirs <- function(study) {
    time_edger3(study, getExportedValue("edgeR", fit), getExportedValue("edgeR", test))
  }
  case("edgeR", whole("tuch"), analyze(method, "~ patient + tissue"), theirs,
       function(version) version < "4")
}

rival_case <- function(package) {
  method <- tolower(sub("samr", "samseq", package))
  run <- packages[[paste0("run_", method)]]
  case(package, function() read_study("bottomly", genes = 4000), analyze(method, "~ strain"),
       function(study) seconds(run(study$counts, study$samples$strain)))
}

# The table and the design behind each name.
studies <- list(
  "tuch paired" = c("tuch", "~ patient + tissue"),
  "tuch unpaired" = c("tuch", "~ tissue"),
  "schurch" = c("schurch", "~ group"),
  "blischak paired" = c("blischak", "~ individual + group"),
  "bottomly" = c("bottomly", "~ batch + strain"),
  "gilad" = c("gilad", "~ species + sex"),
  "gtex_cortex" = c("gtex_cortex", "~ sex + group"),
  "pickrell" = c("pickrell", "~ sex")
)

# A case of `work` on each of the named studies.
on_studies <- function(work, make_case, names) {
  setNames(lapply(studies[names], function(study) make_case(study[1], study[2])),
           paste0(work, ", ", names))
}

at_least <- function(ratio, cases) {
  lapply(cases, function(one) c(one, target = ratio))
}

voom_lmfit_modes <- function(name, group) {
  mode <- function(...) voom_lmfit_case(name, paste("~", group), ...)
  modes <- list(
    robust = mode("robust=true", test = function(fit) limma::eBayes(fit, robust = TRUE)),
    threshold = mode("least_log2fc=0.5", test = function(fit) limma::treat(fit, lfc = 0.5)),
    weights = mode("sample_weights=each", function(samples) list(sample.weights = TRUE)),
    groups = mode(paste0("sample_weights=", group), function(samples) {
      list(var.group = samples[[group]])
    })
  )
  setNames(modes, paste0("voom-lmfit ", names(modes), ", ", name))
}

narrow <- c("tuch paired", "schurch")
others <- c("tuch unpaired", "bottomly", "gilad", "gtex_cortex", "pickrell")
sets <- list(
  target = c(
    at_least(25, on_studies("edger4-ql", edger4_case, narrow)),
    at_least(50, on_studies("edger4-ql", edger4_case, "blischak paired")),
    at_least(20, on_studies("voom", voom_case, c(narrow, "blischak paired"))),
    at_least(20, on_studies("voom-lmfit", voom_lmfit_case, c(narrow, "blischak paired"))),
    at_least(100, list("voom-lmfit subjects, blischak" = voom_lmfit_case(
      "blischak", "~ group + (1 | individual)",
      arguments = function(samples) list(block = samples$individual)
    ))),
    at_least(30, on_studies("deseq2", deseq2_case, "tuch paired")),
    at_least(100, on_studies("deseq2", deseq2_case, "blischak paired")),
    at_least(40, on_studies("deseq2 v glmGamPoi", glmgampoi_case, narrow)),
    at_least(1000, list("pt, pickrell1" = pt_case(whole("pickrell1")))),
    at_least(150, list("dexus, pickrell" = dexus_case(whole("pickrell"))))
  ),
  other = c(
    at_least(25, on_studies("edger4-ql", edger4_case, others)),
    on_studies("voom", voom_case, others),
    on_studies("voom-lmfit", voom_lmfit_case, others),
    on_studies("deseq2", deseq2_case, c("schurch", others)),
    on_studies("deseq2 v glmGamPoi", glmgampoi_case, others),
    list("pt, montgomery" = pt_case(whole("montgomery")),
         "dexus, montgomery" = dexus_case(whole("montgomery")))
  ),
  mode = c(voom_lmfit_modes("tuch", "tissue"), voom_lmfit_modes("bottomly", "strain"),
           voom_lmfit_modes("schurch", "group")),
  older = list(
    "pt, pickrell1 after cqn" = pt_case(cqn_study),
    "TMM counts, pickrell1" = case(
      "tweeDEseq", whole("pickrell1"), c("normalize", "--method", "tmm"),
      function(study) seconds(tweeDEseq::normalizeCounts(study$counts))
    ),
    "cqn counts, pickrell1" = case(
      "tweeDEseq", whole("pickrell1"),
      c("normalize", "--method", "cqn", "--genes", annotation_file), time_cqn
    ) |> c(target = 40),
    "edger-lrt, tuch paired" = edger3_case("edger-lrt", "glmFit", "glmLRT"),
    "edger-ql, tuch paired" = edger3_case("edger-ql", "glmQLFit", "glmQLFTest"),
    "deseq, bottomly" = case("DESeq", whole("bottomly"), analyze("deseq", "~ strain"), time_deseq),
    "dss, bottomly" = c(rival_case("DSS"), target = 40),
    "bayseq, bottomly" = rival_case("baySeq"),
    "degseq, bottomly" = rival_case("DEGseq"),
    "noiseq, bottomly" = rival_case("NOISeq"),
    "poissonseq, bottomly" = c(rival_case("PoissonSeq"), target = 40),
    "samseq, bottomly" = c(rival_case("samr"), target = 40)
  )
)
cases <- do.call(c, lapply(names(sets), function(set) {
  setNames(sets[[set]], paste0(set, ": ", names(sets[[set]])))
}))

run_case <- function(chosen) {
  if (!suppressMessages(requireNamespace(chosen$package, quietly = TRUE))) {
    return(paste("skipped:", chosen$package, "is not installed"))
  }
  version <- packageVersion(chosen$package)
  peer <- paste(chosen$package, version)
  if (!chosen$fits(version)) {
    return(paste("skipped: it needs another version than", peer))
  }
  study <- chosen$study()
  theirs <- chosen$theirs(study)
  ours <- time_debench(study, chosen$ours)
  missed <- if (isTRUE(theirs / ours < chosen$target)) " MISSED" else ""
  sprintf("%-17s %6d %7d %9.3f %9.3f %7.1f %6s%s", peer, nrow(study$counts), ncol(study$counts),
          theirs, ours, theirs / ours, toString(chosen$target), missed)
}

chosen_names <- grep(pattern, names(cases), value = TRUE)
stopifnot("no case matches PATTERN" = length(chosen_names) > 0)
cat(sprintf("%-41s %-17s %6s %7s %9s %9s %7s %6s\n", "case", "package", "genes", "samples",
            "package s", "debench s", "ratio", "target"))
for (name in chosen_names) {
  cat(sprintf("%-41s %s\n", name, run_case(cases[[name]])))
}
