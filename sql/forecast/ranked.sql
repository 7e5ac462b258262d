-- One row per eligible household: kept and new forecasts, ranked together.
select row_number() over (order by risk desc, household_id) as rank, *
from (select * exclude (rank) from forecasts union all by name from new_forecasts)
order by rank
