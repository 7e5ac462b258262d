-- One row per wanted household and wave: its income, outcome and deprivation up to that wave.
with pasts as (
    select
        slot,
        avg(log_income) as mean_log_income,
        min(log_income) as lowest_log_income,
        max(log_income) as highest_log_income,
        arg_max(log_income, past.year) filter (past.year < wanted.year) as earlier_log_income,
        round(stddev_pop(log_income), 5) as log_income_spread,
        regr_slope(log_income, past.year) as slope,
        avg(is_case::int) as case_share,
        avg(score) as mean_score,
        1 / count(*) as newness
    from wanted
    join observations as past
        on past.household_id = wanted.household_id and past.year <= wanted.year
    group by slot
)

select
    pasts.* exclude (slot, earlier_log_income, slope),
    log_income,
    coalesce(earlier_log_income, log_income) as previous_log_income,
    if(isfinite(slope), round(slope, 5), 0) as log_income_trend,
    area_log_income,
    is_case,
    area_case_share,
    score,
    deprived_count,
    relative_income,
    coalesce(grade, -1) as grade
from wanted
join pasts using (slot)
join observations using (household_id, year)
join area_levels using (area, year)
order by slot
