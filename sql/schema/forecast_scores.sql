-- One row per ranking, backtest origin and metric.
create or replace table forecast_scores (
    model varchar,  -- default, lowest_income or highest_score; present_grade for grade_accuracy.
    year integer,  -- The origin; NULL for all origins pooled.
    metric varchar,  -- Such as caught_10: the share of cases in the top 10% of the list.
    value double,  -- The metric's value.
    low double,  -- The low end of a 95% interval, by a bootstrap over households.
    high double  -- Its high end.
);
