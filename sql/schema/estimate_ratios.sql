-- Weighted ratios at every area level, with linearised standard errors and 95% intervals.
-- `terms` names a relation of cell_id, year, item, statistic and `ratio_sums` as sums. Each area
-- is a domain of the year's whole sample, as with `svyby` in R's survey package.
create or replace macro estimate_ratios(terms) as table
with clusters as (
    select
        area_id, year, item, statistic, stratum_id, cluster_id,
        sum(sums.ny) as ny, sum(sums.nx) as nx, sum(sums.y) as y, sum(sums.x) as x,
        sum(sums.yy) as yy, sum(sums.xy) as xy, sum(sums.xx) as xx
    from query_table(terms)
    join area_cells using (cell_id)
    group by area_id, year, item, statistic, stratum_id, cluster_id
),

-- Cluster 0 holds the households that are sampling units of their own.
strata as (
    select
        area_id, year, item, statistic, stratum_id,
        sum(ny) as ny, sum(nx) as nx, sum(y) as y, sum(x) as x,
        sum(xx) as household_xx,
        sum(if(cluster_id = 0, nx, sign(nx))) as own_units,
        sum(if(cluster_id = 0, yy, y * y)) as yy,
        sum(if(cluster_id = 0, xy, x * y)) as xy,
        sum(if(cluster_id = 0, xx, x * x)) as xx
    from clusters
    group by area_id, year, item, statistic, stratum_id
),

-- A stratum with one unit is measured from the overall mean, which errs on the wide side.
domains as (
    select
        area_id, year, item, statistic,
        sum(ny) as ny, sum(nx) as nx, sum(y) as total_y, sum(x) as total_x,
        sum(household_xx) as household_xx,
        sum(own_units) as own_units,
        sum(if(units > 1, (units * yy - y * y) / (units - 1), yy)) as yy,
        sum(if(units > 1, (units * xy - x * y) / (units - 1), xy)) as xy,
        sum(if(units > 1, (units * xx - x * x) / (units - 1), xx)) as xx
    from strata
    left join sample_strata using (year, stratum_id)
    group by area_id, year, item, statistic
),

ratios as (
    select
        *,
        total_y / nullif(total_x, 0) as ratio,
        yy - 2 * ratio * xy + ratio * ratio * xx as spread,
        case
            when own_units < 2 or ratio is null then null
            when spread > 1e-13 * yy then sqrt(greatest(spread, 0)) / abs(total_x)
            else 0
        end as se,
        if(se > 0 and ratio > 0 and ratio < 1,
            ratio * (1 - ratio) / (se * se), total_x * total_x / household_xx) as effective_n
    from domains
)

select
    area_id, year, item, statistic,
    {
        'value': ratio,
        'se': se,
        'low': wilson_bound(ratio, effective_n, -1),
        'high': wilson_bound(ratio, effective_n, 1),
        'cases': coalesce(ny, 0)::integer,
        'households': coalesce(nx, 0)::integer,
        'population': coalesce(total_x, 0)
    } as estimate
from ratios;
