"""The forecast of next wave's new cases, and its backtest."""
