# Prints the answers of R, MASS and glmnet for data.txt.

data <- as.matrix(read.table("data.txt"))
x <- data[, 1:4]
y <- data[, 5]
w <- data[, 6]
record <- function(name, ...) writeLines(paste(c(name, sprintf("%.15g", c(...))), collapse = " "))
writeLines(paste("# R", getRversion(), "MASS", packageVersion("MASS"), "glmnet", packageVersion("glmnet")))

ridge <- MASS::lm.ridge(y ~ x, lambda = 3)
record("r.lm_ridge", coef(ridge))
record("r.lm_ridge_gcv", ridge$GCV)
plain <- lm(y ~ x, weights = w)
table <- summary(plain)
record("r.lm", coef(plain), table$coefficients[, "Std. Error"], table$sigma^2, table$r.squared, hatvalues(plain))

pca <- prcomp(x, scale. = TRUE)
record("r.prcomp", pca$sdev^2, abs(pca$rotation))
record("r.princomp", princomp(x)$sdev^2)

net <- function(...) as.vector(coef(glmnet::glmnet(x, y, alpha = 0, lambda = 3, thresh = 1e-26, maxit = 1e7, ...)))
record("glmnet.default", net())
record("glmnet.weighted", net(weights = w))
record("glmnet.unscaled", net(standardize = FALSE))
record("glmnet.unscaled_weighted", net(standardize = FALSE, weights = w))
record("glmnet.no_intercept", net(standardize = FALSE, intercept = FALSE))
record("glmnet.penalty", net(penalty.factor = c(0, 1, 2, 5)))
