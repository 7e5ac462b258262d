-- One row per township: the cases expected next, and those that past high bands missed.
with named as (
    select nullif(concat_ws('/', county, township), '') as name, * from expected_cases
)

select
    name,
    named.eligible,
    expected,
    named.low as fewest,
    named.high as most,
    misses.eligible as checked,
    cases,
    miss_rate,
    misses.low,
    misses.high
from named
left join forecast_misses as misses on grouped_by = 'township' and value is not distinct from name
order by name
