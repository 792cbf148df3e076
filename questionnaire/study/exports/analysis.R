# Repeats the report's main tests from responses.csv. It needs only base R.
# In the folder that holds both: Rscript analysis.R
# It prints each table, and saves them all in the folder r-results.

AIMS <- c("efficiency", "effectiveness", "persuasiveness", "satisfaction", "trust", "transparency")
MEASURES <- c("seconds", "log_seconds", "difference", "absolute_difference", AIMS)

# As text, so that a style named NA survives. The first name may start with a byte order mark.
rows <- read.csv("responses.csv", colClasses = "character", na.strings = character(), encoding = "UTF-8",
                 check.names = FALSE)
names(rows)[1] <- "participant"
# The export puts an apostrophe before text that a spreadsheet would run as a formula.
rows$style <- trimws(sub("^'([-=+@\t\r])", "\\1", rows$style))

# Anyone with a reason on any row is left out.
excluded <- unique(rows$participant[nzchar(rows$excluded)])
rows <- rows[!rows$participant %in% excluded, ]
cat(length(unique(rows$participant)), "participants, after excluding", length(excluded), "\n")

for (name in c("seconds", "rating_explained", "rating_detailed", AIMS)) rows[[name]] <- as.numeric(rows[[name]])
rows$log_seconds <- log(ifelse(rows$seconds > 0, rows$seconds, NA))
rows$difference <- rows$rating_explained - rows$rating_detailed
rows$absolute_difference <- abs(rows$difference)
styles <- sort(unique(rows$style), method = "radix")
k <- length(styles)

# Participants by styles: the mean of each cell's answered trials.
keys <- list(factor(rows$participant), factor(rows$style, styles))
cells <- lapply(rows[MEASURES], function(values) tapply(values, keys, mean, na.rm = TRUE))

stacked <- function(items, table_of) do.call(rbind, lapply(items, table_of))
pairs_of <- function(items) combn(items, 2, simplify = FALSE)
complete <- function(y) y[complete.cases(y), , drop = FALSE]
as_groups <- function(y) na.omit(data.frame(value = c(y), style = factor(col(y))))

descriptives <- function(y) stacked(seq_len(k), function(i) {
  x <- na.omit(y[, i])
  data.frame(style = styles[i], n = length(x), mean = mean(x), sd = sd(x), median = median(x))
})

# The next three use the participants who have the measure for every style.

# Repeated-measures ANOVA, with the Greenhouse-Geisser correction.
rm_anova <- function(y) {
  y <- complete(y)
  n <- nrow(y)
  centred <- scale(y, scale = FALSE)
  products <- crossprod(centred - rowMeans(centred))
  between <- n * sum((colMeans(y) - mean(y))^2)
  error <- sum(diag(products))
  stopifnot("the differences between styles do not vary" = error > 1e-20)
  df1 <- k - 1
  df2 <- df1 * (n - 1)
  f <- (between / df1) / (error / df2)
  epsilon <- error^2 / (df1 * sum(products^2))
  data.frame(f, df1, df2, epsilon, p = pf(f, epsilon * df1, epsilon * df2, lower.tail = FALSE),
             generalized_eta_squared = between / (between + sum(centred^2)))
}

# Each pair's own differences, against the studentized range.
paired_tukey <- function(y) {
  y <- complete(y)
  stacked(pairs_of(seq_len(k)), function(pair) {
    gaps <- y[, pair[1]] - y[, pair[2]]
    dz <- if (sd(gaps) > 1e-10) mean(gaps) / sd(gaps) else NA
    data.frame(a = styles[pair[1]], b = styles[pair[2]], difference = mean(gaps), dz,
               p = ptukey(abs(dz) * sqrt(2 * nrow(y)), k, nrow(y) - 1, lower.tail = FALSE))
  })
}

friedman <- function(y) {
  y <- complete(y)
  test <- friedman.test(round(y, 10))  # Rounding keeps ties among means tied.
  chi2 <- unname(test$statistic)
  data.frame(chi2, df = k - 1, p = test$p.value, kendall_w = chi2 / (nrow(y) * (k - 1)))
}

# The paper's tests, which treat the styles as separate groups and use every value.
one_way <- function(y) {
  test <- oneway.test(value ~ style, as_groups(y), var.equal = TRUE)
  data.frame(f = unname(test$statistic), df1 = test$parameter[[1]], df2 = test$parameter[[2]], p = test$p.value)
}

tukey_hsd <- function(y) {
  groups <- as_groups(y)
  hsd <- TukeyHSD(aov(value ~ style, groups))$style
  pairs <- combn(styles[as.integer(levels(droplevels(groups$style)))], 2)
  data.frame(a = pairs[1, ], b = pairs[2, ], difference = -hsd[, "diff"], p = hsd[, "p adj"], row.names = NULL)
}

spearman <- function(style) stacked(pairs_of(AIMS), function(pair) {
  i <- match(style, styles)
  test <- suppressWarnings(cor.test(cells[[pair[1]]][, i], cells[[pair[2]]][, i], method = "spearman", exact = FALSE))
  data.frame(a = pair[1], b = pair[2], rho = unname(test$estimate), p = test$p.value)
})

# Too few answers leave a test undefined. The others still run.
save_table <- function(name, key, items, table_of) {
  cat("\n", name, "\n", sep = "")
  table <- stacked(items, function(item) tryCatch(
    cbind(setNames(data.frame(item), key), table_of(item)),
    error = function(error) cat("Not defined for ", item, ": ", conditionMessage(error), "\n", sep = "")
  ))
  if (!is.null(table)) print(table, digits = 4, row.names = FALSE)
  write.csv(table, file.path("r-results", paste0(name, ".csv")), row.names = FALSE, na = "")
}

dir.create("r-results", showWarnings = FALSE)
tests <- list(styles = descriptives, rm_anova = rm_anova, paired_tukey = paired_tukey, friedman = friedman,
              anova = one_way, tukey_hsd = tukey_hsd)
for (name in names(tests)) save_table(name, "measure", MEASURES, function(measure) tests[[name]](cells[[measure]]))
save_table("spearman", "style", styles, spearman)
