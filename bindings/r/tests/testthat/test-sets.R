tested <- quietly(analyze(counts, samples, filter = "none"))
sets <- split(tested$gene, ifelse(dataset$truth$de == 1, "changed", "unchanged"))
by_ranks <- function(..., test = "mean-rank") enrich(..., test = test)
expected <- quietly(by_ranks(tested, sets))

test_that("gene sets may be a list, a frame or a file", {
  found <- quietly(by_ranks(tested, sets, test = "over-representation"))
  called <- tested$gene[tested$padj <= 0.05]
  hits <- sum(called %in% sets$changed)
  expect_equal(log(found$pvalue[found$gene_set == "changed"]),
               phyper(hits - 1, 60, 240, length(called), lower.tail = FALSE, log.p = TRUE))
  file <- tempfile(fileext = ".gmt")
  writeLines(paste(names(sets), "", vapply(sets, paste, "", collapse = "\t"), sep = "\t"), file)
  for (shape in list(file, rev(stack(sets)))) {
    expect_identical(quietly(by_ranks(tested, shape, test = "over-representation")), found)
  }
  map <- data.frame(gene = tested$gene, symbol = paste0("S", seq_along(tested$gene)))
  symbols <- split(map$symbol, ifelse(dataset$truth$de == 1, "changed", "unchanged"))
  expect_identical(quietly(by_ranks(tested, symbols, map = map)), quietly(by_ranks(tested, sets)))
})

test_that("a missing member, or a row with no set, is left out with a word", {
  gapped <- lapply(sets, c, NA)
  expect_match(capture_messages(found <- by_ranks(tested, gapped)), "are missing: 2", all = FALSE)
  expect_identical(found, expected)
  framed <- rbind(rev(stack(gapped)), data.frame(ind = NA, values = tested$gene[1]))
  expect_match(capture_messages(found <- by_ranks(tested, framed)), "no set: 1", all = FALSE)
  expect_identical(found, expected)
})

test_that("a set keeps any name", {
  for (name in c("#1", "\"quoted\"", "NA", "two words")) {
    found <- quietly(by_ranks(tested, setNames(sets, c(name, "unchanged"))))
    expect_setequal(found$gene_set, c(name, "unchanged"))
    expect_identical(sort(found$pvalue), sort(expected$pvalue))
  }
  file <- tempfile(fileext = ".gmt")
  writeLines(paste(c("#1", "", sets$changed), collapse = "\t"), file)
  expect_identical(quietly(by_ranks(tested, file))$gene_set, "#1")
  for (name in c("a\tb", "a\nb", NA)) {
    named <- setNames(sets, c(name, "b"))
    expect_error(by_ranks(tested, named), "name", class = "debench_bad_input")
  }
})

test_that("sets and maps may hold lists", {
  nested <- list2DF(list(set = names(sets), genes = unname(sets)))
  expect_identical(quietly(by_ranks(tested, nested)), expected)
  expect_identical(quietly(by_ranks(tested, as.matrix(rev(stack(sets))))), expected)
  map <- data.frame(gene = tested$gene)
  map$symbol <- lapply(tested$gene, paste0, c("-old", "-new"))
  symbols <- lapply(sets, paste0, "-new")
  expect_identical(quietly(by_ranks(tested, symbols, map = map)), expected)

  skip_if_not_installed("IRanges")
  listed <- IRanges::CharacterList(sets)
  expect_identical(quietly(by_ranks(tested, listed)), expected)
  expect_identical(quietly(by_ranks(tested, S4Vectors::DataFrame(names(sets), listed))), expected)
  map <- S4Vectors::DataFrame(symbol = IRanges::CharacterList(map$symbol), row.names = map$gene)
  expect_identical(quietly(by_ranks(tested, symbols, map = map)), expected)
})

test_that("counts and their samples get the default test, which a table cannot", {
  found <- quietly(enrich(counts, sets, samples = samples, design = ~ group, filter = "none"))
  ranks <- quietly(enrich(counts, sets, samples = samples, filter = "none", test = "mean-rank"))
  expect_equal(ranks[names(expected)], expected)
  expect_equal(found$pvalue, pmax(found$pvalue_change, found$pvalue_rank))
  expect_error(enrich(tested, sets), "vary together", class = "debench_bad_input")
})
