-- One row per wave in which the household was seen.
select
    year,
    income,
    monitoring_line,
    score,
    state,
    source,
    deprived_in
from household_history($household)
left join (select year, state, source from states where household_id = $household) using (year)
order by year
