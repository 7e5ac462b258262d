-- One row per wave that a forecast is made from: the last few that can be checked, and the latest.
-- A township's last checkable wave is scored whole, as its report says how many cases were listed.
with last_checks as (
    select max(year) as year from pairs where not is_case group by place
),

checkable as (
    select year as origin, year in (from last_checks) as is_whole
    from pairs
    where not is_case
    group by year
    order by year desc
    limit getvariable('backtest_waves')
)

from checkable
union all
select max(year), true from waves
