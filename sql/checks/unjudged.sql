-- One row per check in the settings, with the latest households for which it is undecided.
with latest as (
    from check_results
    semi join waves
        on waves.is_latest
        and waves.year = check_results.year
        and waves.county is not distinct from check_results.county
        and waves.township is not distinct from check_results.township
),

counts as (
    select count(*) - count(columns('^when (.*)')) as '\1' from latest
)

unpivot counts on columns(*) into name check_id value unjudged
