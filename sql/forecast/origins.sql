-- One row per wave that a forecast is made from: the last few that can be checked, and the latest.
-- `chance` is the share of its eligible households that the backtest scores. A township's last
-- checkable wave is scored whole, because its report says how many cases the list held.
with last_checks as (
    select max(year) as year from pairs where not is_case group by place
),

checkable as (
    select
        year as origin,
        if(year in (from last_checks), 1, least(1, getvariable('test_rows') / count(*))) as chance
    from pairs
    where not is_case
    group by year
    order by year desc
    limit getvariable('backtest_waves')
)

from checkable
union all
select max(year), 0 from waves
