-- One row per origin and eligible household whose forecast the backtest checks.
select origin, pairs.*, 1 / chance as weight
from pairs
join origins on origin = year
where not is_case and draw < chance
