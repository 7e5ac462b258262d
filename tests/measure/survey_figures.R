# Writes survey_figures.csv with R's survey package, from the rows of the "clustered" test panel:
#   Rscript survey_figures.R panel.csv > survey_figures.csv
suppressMessages(library(survey))
rows <- read.csv(commandArgs(TRUE)[1])
points <- with(rows, 20 * d0 + 3 * d1 + 3 * d2 + 20 * d3 + 10 * d4)
rows$poor <- as.numeric(points >= 23)
rows$censored <- rows$poor * points / 56
rows$part <- rows$poor * rows$d0 * 20 / 56
rows$gap <- pmax(1 - rows$income / 100, 0)
earlier <- rows[rows$year == 2018, ]
rows$was <- earlier$poor[match(rows$household_id, earlier$household_id)]
rows$at_risk <- 1 - rows$was + 0 * rows$poor
rows$returned <- rows$at_risk * rows$poor
design <- function(rows) {
  svydesign(ids = ~psu, strata = ~stratum, weights = ~weight, nest = TRUE, data = rows)
}
say <- function(figure, estimate) cat(sprintf("%s,%.12f,%.12f\n", figure, coef(estimate), SE(estimate)))

cat("figure,value,se\n")
whole <- design(rows[rows$year == 2020, ])
township <- subset(whole, township == "T1")
say("h", svymean(~poor, whole, na.rm = TRUE))
say("a", svyratio(~censored, ~poor, whole, na.rm = TRUE))
say("m0", svymean(~censored, whole, na.rm = TRUE))
say("contribution", svyratio(~part, ~censored, whole, na.rm = TRUE))
say("gap", svymean(~gap, whole, na.rm = TRUE))
say("township_m0", svymean(~censored, township, na.rm = TRUE))
say("township_return", svyratio(~returned, ~at_risk, township, na.rm = TRUE))
both <- subset(design(rows), township == "T1" & year %in% c(2018, 2020) & !is.na(censored))
say("township_change", svycontrast(svyby(~censored, ~year, both, svymean, covmat = TRUE), c(-1, 1)))
