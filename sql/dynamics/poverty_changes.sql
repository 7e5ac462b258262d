-- One row per area, wave after the first, and measure. A sampling unit's influence on the change
-- is z = (y1 - after x1) / X1 - (y0 - before x0) / X0, and the variance is that of the sum of z.
with terms as materialized (
    from change_terms
),

clusters as (
    select area_id, year, item, stratum_id, sum(columns('^(n|in_both|[xy][01])$')) as '\0'
    from terms
    join area_cells using (cell_id)
    where cluster_id > 0
    group by area_id, year, item, stratum_id, cluster_id
),

-- Cluster 0 holds the households that are sampling units of their own.
contributions as (
    select area_id, stratum_id, terms.* exclude (cell_id)
    from terms
    join area_cells using (cell_id)
    where cluster_id = 0
    union all by name
    select
        * replace (sign(n) as n),
        y0 * y0 as y0y0, y0 * x0 as y0x0, x0 * x0 as x0x0,
        y1 * y1 as y1y1, y1 * x1 as y1x1, x1 * x1 as x1x1,
        y0 * y1 as y0y1, y0 * x1 as y0x1, x0 * y1 as x0y1, x0 * x1 as x0x1
    from clusters
),

strata as materialized (
    select area_id, year, item, stratum_id, sum(columns('^(n|in_both|([xy][01])+)$')) as '\0'
    from contributions
    group by area_id, year, item, stratum_id
),

totals as (
    select
        area_id, year, item,
        nullif(sum(x0), 0) as total0,
        nullif(sum(x1), 0) as total1,
        sum(y0) / total0 as before,
        sum(y1) / total1 as after
    from strata
    group by area_id, year, item
),

influences as (
    select
        *,
        (y1 - after * x1) / total1 - (y0 - before * x0) / total0 as z,
        (y1y1 - 2 * after * y1x1 + after * after * x1x1) / (total1 * total1)
        + (y0y0 - 2 * before * y0x0 + before * before * x0x0) / (total0 * total0)
        - 2 * (y0y1 - after * y0x1 - before * x0y1 + before * after * x0x1) / (total0 * total1) as zz
    from (from strata join totals using (area_id, year, item))
    join (select year, item, stratum_id, n as units from strata where area_id = 0)
        using (year, item, stratum_id)
),

variances as (
    select
        area_id, year, item, before, after,
        sum(in_both) as households_in_both,
        sum(n) as own_units,
        sum(if(units > 1, (units * zz - z * z) / (units - 1), zz)) as variance,
        1e-13 * sum(y1y1 / (total1 * total1) + y0y0 / (total0 * total0)) as rounding
    from influences
    group by all
),

spans as (
    select
        area_id, year,
        if(min(previous_year) = max(previous_year), min(previous_year), null) as previous_year
    from cell_waves
    join area_cells using (cell_id)
    group by all
),

changes as (
    select
        *,
        after - before as change,
        if(own_units < 2, null, sqrt(if(variance <= rounding, 0, variance))) as change_se,
        abs(change) / nullif(change_se, 0) as deviate,
        1 / (1 + 0.2316419 * deviate) as t
    from variances
    join spans using (area_id, year)
)

select
    level, county, township, village, year, previous_year,
    if(item < 0, ['h', 'a', 'm0'][item], 'deprivation_rate') as measure,
    indicator, households_in_both, before, after, change, change_se,
    change - 1.959963984540054 * change_se as change_low,
    change + 1.959963984540054 * change_se as change_high,
    -- DuckDB has no normal distribution. Zelen and Severo's polynomial is within 2e-7 of it.
    2 * t * exp(-deviate * deviate / 2) / sqrt(2 * pi()) * (
        0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429)))
    ) as p_value,
    change / nullif(before, 0) as relative_change,
    change / (year - previous_year) as annual_change,
    pow(after / nullif(before, 0), 1 / (year - previous_year)) - 1 as annual_relative_change
from changes
join areas using (area_id)
left join indicators on position = item
order by year, area_id, item
