-- One row per signalled household and indicator in which it is deprived now.
with signalled as (from standing semi join signals using (household_id))

select
    now.household_id,
    now.indicator,
    indicators.position,
    indicators.label,
    coalesce(not before.deprived, false) as is_new
from signalled
join deprivations as now using (household_id, year)
join indicators using (indicator)
left join deprivations as before
    on before.household_id = signalled.household_id
    and before.year = signalled.previous_year
    and before.indicator = now.indicator
where now.deprived
