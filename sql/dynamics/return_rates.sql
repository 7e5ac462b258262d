-- One row per area, wave from the first changed one on, and outcome.
with cells as not materialized (from return_cells where year >= getvariable('since')),

terms as (
    from cells unpivot (sums for statistic in (entry, relapse, exit))
),

estimates as materialized (
    from estimate_ratios('terms')
    where is_changed(year) or not getvariable('area_stands')[area_id + 1]
),

shares as (
    select
        area_id, year, item,
        sum(returned_weight) / nullif(sum(deprived_weight), 0) as returned_share,
        sum(returned_weight) / nullif(sum(known_weight), 0) as returned_headcount
    from cells
    join area_cells using (cell_id)
    group by all
)

select
    level, county, township, village, year, indicator,
    entry.households as at_risk,
    entry.cases as returned,
    entry.value as return_rate,
    entry.se as return_rate_se,
    entry.low as return_rate_low,
    entry.high as return_rate_high,
    relapse.households as once_deprived,
    relapse.cases as relapsed,
    relapse.value as relapse_rate,
    relapse.se as relapse_rate_se,
    relapse.low as relapse_rate_low,
    relapse.high as relapse_rate_high,
    exit.households as were_deprived,
    exit.cases as exited,
    exit.value as exit_rate,
    exit.se as exit_rate_se,
    exit.low as exit_rate_low,
    exit.high as exit_rate_high,
    returned_share,
    returned_headcount
from (select area_id, year, item, estimate as entry from estimates where statistic = 'entry')
join (select area_id, year, item, estimate as relapse from estimates where statistic = 'relapse')
    using (area_id, year, item)
join (select area_id, year, item, estimate as exit from estimates where statistic = 'exit')
    using (area_id, year, item)
join shares using (area_id, year, item)
join areas using (area_id)
join outcomes on position = item
order by year, area_id, position
