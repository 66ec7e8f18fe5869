# A CSV file of ids, features and a class to a ranking by IG, with gaps at the mean.
given <- commandArgs(TRUE)
table <- data.table::fread(given[1], data.table = FALSE, nThread = 2)
X <- lapply(table[-c(1, ncol(table))], function(x) {
  gaps <- is.na(x)
  if (mean(gaps) <= 0.5) replace(x, gaps, mean(x[!gaps]))
})
X <- list2DF(X[lengths(X) > 0])
scores <- sort(praznik::miScores(X, factor(table[[ncol(table)]]), threads = 2), decreasing = TRUE)
data.table::fwrite(list(feature = names(scores), IG = scores / log(2)), given[2])
