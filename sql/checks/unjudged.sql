-- One row per check in the settings and due township, with the latest households for which it is undecided.
with latest as (
    from check_results
    semi join waves
        on waves.is_latest
        and waves.year = check_results.year
        and waves.county is not distinct from check_results.county
        and waves.township is not distinct from check_results.township
),

counts as (
    select county, township, count(*) - count(columns('^when (.*)')) as '\0'
    from latest
    group by county, township
)

select county, township, substr(condition, len('when ') + 1) as check_id, households
from (unpivot counts on columns('^when ') into name condition value households)
order by all
