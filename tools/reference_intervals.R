# Makes the rows and the figures that tests/uncertainty/test_against_r.py holds fourfold to.
# Needs survey, pROC and DescTools. From the project's folder: Rscript tools/reference_intervals.R
suppressMessages({ library(survey); library(pROC) })
set.seed(1)
id <- rep(1:40, times = rep(c(3, 6, 9, 22), 10))
n <- length(id)
y <- as.integer(rnorm(40)[id] + rnorm(n) > 0.4)
noise <- rnorm(40, sd = 0.7)[id] + rnorm(n)
rows <- data.frame(
  id, y, w = sample(c(1, 2, 4), n, replace = TRUE),
  a = round(plogis(noise + 1.2 * y - 0.7), 2), b = round(plogis(noise + rnorm(n) + 0.8 * y - 0.5), 2)
)[sample(n), ]
rows$a <- pmin(pmax(rows$a, 0.01), 0.99)
write.csv(rows, "tests/fixtures/r-rows.csv", row.names = FALSE, quote = FALSE)

figures <- list()
keep <- function(name, ...) figures[[name]] <<- paste(sprintf("%.12g", c(...)), collapse = " ")
d <- transform(rows, flag = a >= 0.5, right = (a >= 0.5) == y, right_b = (b >= 0.5) == y, one = 1)
d <- transform(d, tp = y * flag, fp = (1 - y) * flag, fn = y * !flag, tn = (1 - y) * !flag)
as_f1 <- function(j) 2 * j / (1 + j)

# Plain rows
wilson <- function(hits) prop.test(sum(hits), length(hits), correct = FALSE)$conf.int
keep("recall", wilson(d$flag[d$y == 1]))
keep("exact", binom.test(30, 40)$conf.int)
keep("f1", as_f1(wilson(d$tp[d$tn == 0])))
keep("mcnemar", binom.test(sum(d$right & !d$right_b), sum(d$right != d$right_b))$p.value)
keep("bonett price", with(d, {
  only <- (c(sum(right & !right_b), sum(right_b & !right)) + 1) / (n + 2)
  -diff(only) + c(-1, 1) * qnorm(0.975) * sqrt((sum(only) - diff(only)^2) / (n + 2))
}))
keep("fisher", fisher.test(table(d$right, d$id <= 12))$p.value)
keep("newcombe", with(d, DescTools::BinomDiffCI(
  sum(right[id <= 12]), sum(id <= 12), sum(right[id > 12]), sum(id > 12), method = "score"
))[-1])
keep("holm", p.adjust(c(0.04, 0.01, 0.03, 0.6), "holm"))
positives <- sort(d$a[d$y == 1])
keep("promise", positives[max(which(pbinom(seq_along(positives) - 1, sum(d$y), 0.2) <= 0.05))])
# Selection with guaranteed risk: a binary search, with the 5% shared among its steps.
cuts <- sort(unique(d$a))
level <- 1 - 0.05 / ceiling(log2(length(cuts) + 1))
ends <- c(1, length(cuts) + 1)
while (ends[1] < ends[2]) {
  middle <- sum(ends) %/% 2
  hits <- d$y[d$a >= cuts[middle]]
  limit <- binom.test(sum(hits), length(hits), alternative = "greater", conf.level = level)$conf.int[1]
  if (limit >= 0.5) ends[2] <- middle else ends[1] <- middle + 1
}
keep("precision promise", cuts[ends[1]])
curve <- function(d, x) roc(d$y, d[[x]], direction = "<", quiet = TRUE)
for (size in c(n, 40)) {
  a <- curve(head(d, size), "a")
  test <- roc.test(a, curve(head(d, size), "b"), method = "delong", paired = TRUE)
  keep(paste("delong", size), ci.auc(a)[-2])
  keep(paste("delong test", size), test$conf.int, test$p.value)
}

# Weights and clusters. No package has Pan and Wall's degrees of freedom, so they are written out.
design <- function(d) svydesign(ids = ~id, weights = ~w, data = d)
# For a mean, Mancl and DeRouen's variance is the jackknife's without its factor (G - 1) / G.
jackknife <- function(d) {
  replicates <- as.svrepdesign(design(d), type = "JK1", mse = TRUE)
  replicates$scale <- 1
  replicates
}
korn_graubard <- function(x, d) confint(svyciprop(x, jackknife(d), method = "beta"))
keep("design recall", korn_graubard(~flag, d[d$y == 1, ]))
keep("design f1", as_f1(korn_graubard(~tp, d[d$tn == 0, ])))
mover <- function(estimates, a, b, r = 0) {
  x <- abs(c(a) - estimates[1])
  y <- rev(abs(c(b) - estimates[2]))
  -diff(estimates) + c(-1, 1) * sqrt(x^2 + y^2 - 2 * r * x * y)
}
two <- split(d, d$id > 12)
shares <- sapply(two, function(group) weighted.mean(group$right, group$w))
keep("design groups", mover(shares, korn_graubard(~right, two[[1]]), korn_graubard(~right, two[[2]])))
freedom <- function(pulls, most = 39) {
  squares <- pulls^2
  min(2 * sum(squares)^2 / (length(squares) * stats::var(squares)), most)
}
margins <- function(variance, df) c(-1, 1) * qt(0.975, df) * sqrt(c(variance))
on_logit <- function(p, ...) plogis(qlogis(p) + margins(...) / (p * (1 - p)))
mean_of <- function(x) {
  found <- svymean(~x, jackknife(cbind(d, x)), return.replicates = TRUE)
  list(p = c(coef(found)), v = c(vcov(found)), df = freedom(c(found$replicates) - coef(found)))
}
with(mean_of((d$a - d$y)^2), keep("design brier", on_logit(p, v, df)))
with(mean_of(-log(ifelse(d$y == 1, d$a, 1 - d$a))), keep("design log loss", p * exp(margins(v, df) / p)))
with(mean_of(d$right - d$right_b), keep("design mcnemar", p + margins(v, df), 2 * pt(-abs(p) / sqrt(v), df)))

# Any other metric: each row's pull is found by nudging its weight, and corrected within `parts`.
pulls <- function(metric) sapply(1:n, function(i) {
  step <- d$w * (1:n == i) * 1e-5
  (metric(d$w + step) - metric(d$w - step)) / 2e-5
})
corrected <- function(metric, parts = list(1), lowest = 0) {
  u <- pulls(metric)
  sizes <- lapply(parts, function(part) tapply(d$w * part, d$id, sum))
  sums <- mapply(function(part, size) tapply(u * part, d$id, sum) / (1 - size / sum(size)), parts, sizes)
  df <- freedom(rowSums(sums), min(sapply(sizes, function(size) sum(size > 0))) - 1)
  span <- 1 - lowest
  lowest + span * on_logit((metric(d$w) - lowest) / span, sum(rowSums(sums)^2) / span^2, df)
}
keep("design mcc", corrected(function(w) cov.wt(cbind(d$y, d$flag), w, cor = TRUE)$cor[1, 2], lowest = -1))
above <- outer(d$a, d$a, "<=")
ap <- function(w) weighted.mean((above %*% (w * d$y)) / (above %*% w), w * d$y)
keep("design ap", corrected(ap, list(d$y, 1 - d$y)))
ordered <- (outer(d$a, d$a, ">") + outer(d$a, d$a, "==") / 2) * outer(d$y, 1 - d$y)
auc <- function(w) c(w %*% ordered %*% w) / sum(w * d$y) / sum(w * (1 - d$y))
keep("design auc", corrected(auc, list(d$y, 1 - d$y)))

# pROC's variance on the logit scale
few <- head(d, 40)
logit_delong <- function(x) {
  small <- curve(few, x)
  wins <- (outer(few[[x]], few[[x]], ">") + outer(few[[x]], few[[x]], "==") / 2) * outer(few$y, 1 - few$y)
  u <- with(few, ifelse(y == 1, rowSums(wins) / sum(1 - y), colSums(wins) / sum(y)) - c(small$auc))
  like <- ifelse(few$y == 1, sum(few$y), sum(1 - few$y))
  df <- freedom(u / sqrt(like * (like - 1)), min(table(few$y)) - 1)
  list(auc = c(small$auc), pulls = u / like, limits = on_logit(c(small$auc), pROC::var(small), df))
}
a <- logit_delong("a")
b <- logit_delong("b")
keep("logit delong", a$limits)
keep("mover", mover(c(a$auc, b$auc), a$limits, b$limits, cor(a$pulls, b$pulls)))

versions <- sapply(c("survey", "pROC", "DescTools"), function(name) paste(name, packageVersion(name)))
made <- paste0("# R ", getRversion(), ", ", toString(versions))
writeLines(c(made, paste0(names(figures), ": ", figures)), "tests/fixtures/r-figures.txt")
