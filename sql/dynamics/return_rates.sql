-- One row per area, wave after the first, and outcome.
with courses as (
    select
        *,
        if(is_followed, {'n': n, 'w': w1, 'ww': w11}, null) as mass,
        is_followed and now and not was as is_return,
        now is not null and (comparable or position > 0) as is_counted
    from outcome_pairs
    join cell_waves using (cell_id, year)
),

cells as materialized (
    select
        cell_id, year, position as item,
        ratio_sums(now and not was, not was, mass) as entry,
        ratio_sums(now and once and not was, once and not was, mass) as relapse,
        ratio_sums(was and not now, was, mass) as exit,
        sum(if(is_return, w1, 0)) as returned_weight,
        sum(if(is_counted and now, w1, 0)) as deprived_weight,
        sum(if(is_counted, w1, 0)) as known_weight
    from courses
    group by cell_id, year, position
),

terms as (
    from cells unpivot (sums for statistic in (entry, relapse, exit))
),

estimates as materialized (
    from estimate_ratios('terms')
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
