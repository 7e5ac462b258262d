-- One row per state: its rows, and its households in the fold that has fewest.
with by_fold as (
    select state, fold, count(*) as rows, count(distinct hash(household_id)) as households
    from labelled_rows
    group by all
)

select
    state,
    sum(rows) as rows,
    if(count(*) = getvariable('folds'), min(households), 0) as fewest_households
from by_fold
group by state
