# Arguments: job, file, rows, features. Prints the seconds, then scores in bits or columns from 0.
library(praznik)
given <- commandArgs(TRUE)
rows <- as.integer(given[3])
features <- as.integer(given[4])
cells <- matrix(readBin(given[2], "double", rows * (features + 1), endian = "little"), rows)
X <- as.data.frame(cells[, 1:features])
y <- factor(cells[, features + 1])

# Unless threads is passed by name, MRMR takes it for another argument.
work <- switch(given[1],
  SE = function() sort(hScores(X, threads = 2), decreasing = TRUE),
  IG = function() sort(miScores(X, y, threads = 2), decreasing = TRUE),
  mrmr = function() MRMR(X, y, k = 50, threads = 2),
  jmi = function() JMI(X, y, k = 50, threads = 2),
  cmim = function() CMIM(X, y, k = 50, threads = 2)
)
times <- c()
while (length(times) < 7 && sum(times) < 2) {
  start <- Sys.time()
  result <- work()
  times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
}
answer <- if (is.list(result)) result$selection - 1 else result[names(X)] / log(2)
cat(sprintf("%.17g", c(min(times), answer)))
