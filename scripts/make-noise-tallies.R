# Writes methods/deseq/noise_tallies.c, which its header describes. Needs only R 3.6 or later.
#
#   Rscript scripts/make-noise-tallies.R > methods/deseq/noise_tallies.c
draws <- 10000
variances <- seq(0, 8, length.out = 200)
edges <- seq(-10, 10, by = 0.5)

tally_row <- function(variance, df) {
  noise <- log(rchisq(draws, df) / df)
  bins <- findInterval(noise + rnorm(draws, sd = sqrt(variance)), edges)
  paste0("{", paste(tabulate(bins, length(edges) - 1), collapse = ","), "},")
}

rows_of <- function(df) {
  set.seed(2)
  c("{", vapply(variances, tally_row, "", df), "},")
}

writeLines(c(
  "/* Written by scripts/make-noise-tallies.R. */",
  "#include \"methods/deseq/noise_tallies.h\"",
  "",
  "/* clang-format off */",
  "const uint16_t noise_tallies[NOISE_MOST_DF][NOISE_VARIANCES][NOISE_BINS] = {",
  unlist(lapply(1:3, rows_of)),
  "};"
))
