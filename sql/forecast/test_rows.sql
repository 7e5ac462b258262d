-- One row per origin and eligible household whose forecast the backtest checks.
-- Cases and others are sampled apart, so that rare cases are all kept.
with checkable as (
    select origin, is_whole, pairs.* from pairs join origins on origin = year where not is_case
),

strata as (
    select origin, next_case, count(*) as size from checkable group by all
)

select
    checkable.* exclude (is_whole),
    size / count(*) over (partition by origin, next_case) as weight
from checkable
join strata using (origin, next_case)
where is_whole or draw < getvariable('test_rows') / size
