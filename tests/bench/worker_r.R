# Times centred PCA with scores of a CSC matrix in irlba or RSpectra, at their default tolerances. measure.py has the
# protocol.
pairs <- strsplit(commandArgs(trailingOnly = TRUE), "=", fixed = TRUE)
request <- setNames(lapply(pairs, function(pair) paste(pair[-1], collapse = "=")), sapply(pairs, `[`, 1))
if (!requireNamespace(request$method, quietly = TRUE)) quit()
suppressPackageStartupMessages(library(Matrix))

read <- function(name, what, size) readBin(request[[name]], what, file.size(request[[name]]) / size, size)
x <- new("dgCMatrix", p = read("offsets", "integer", 4), i = read("indices", "integer", 4),
         x = read("x", "double", if (request$dtype == "float32") 4 else 8),
         Dim = as.integer(c(request$rows, request$cols)))
k <- as.integer(request$k)

job <- function() {
  set.seed(0)
  fit <- if (request$method == "irlba") {
    irlba::irlba(x, k, center = colMeans(x))
  } else {
    RSpectra::svds(x, k, opts = list(center = colMeans(x)))
  }
  list(values = fit$d, scores = fit$u * rep(fit$d, each = nrow(x)))
}

peak_memory <- function() 1024 * as.numeric(gsub("\\D", "", grep("VmHWM", readLines("/proc/self/status"), value = TRUE)))

invisible(gc())
cat("5", file = "/proc/self/clear_refs")
before <- peak_memory()
best <- system.time(answer <- job())[["elapsed"]]
memory <- peak_memory() - before
if (best < 2) best <- min(best, system.time(job())[["elapsed"]])
cat(sprintf("%g\t%.0f\t-1\t-\t%s\n", best, memory, paste(sprintf("%.17g", answer$values), collapse = " ")))
