-- One row per tenth of the backtest's forecasts, by probability.
create or replace table forecast_calibration (
    position integer,  -- 1 holds the lowest probabilities.
    households integer,  -- Forecasts checked.
    probability double,  -- Their mean probability.
    observed double  -- The share that became cases.
);
