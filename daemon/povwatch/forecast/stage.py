from povwatch.stage import Stage

BACKTEST = ("forecast_scores", "forecast_calibration", "forecast_hits", "forecast_misses")
FORECASTS = ("forecasts", "forecast_reasons", "expected_cases", "forecast_basis")

STAGE = Stage(
    name="forecast",
    run="povwatch.forecast.job:forecast",
    reads=("households", "model_inputs", "waves", "latest_households", "scores", "states"),
    writes=("outcomes", *FORECASTS, *BACKTEST),
    keeps=("outcomes", *FORECASTS, *BACKTEST),
    settings=("forecast",),
)
