-- Weighted ratios at every area level, with linearised standard errors and 95% intervals.
-- `terms` names a relation of cell_id, year, item, statistic and `ratio_sums` as sums. Each area
-- is a domain of the year's whole sample, as with `svyby` in R's survey package.
create or replace macro estimate_ratios(terms) as table
with placed as (
    select
        area_id, year, item, statistic, stratum_id, cluster_id,
        coalesce(sums.ny, 0) as ny, coalesce(sums.nx, 0) as nx,
        coalesce(sums.y, 0) as y, coalesce(sums.x, 0) as x,
        coalesce(sums.yy, 0) as yy, coalesce(sums.xy, 0) as xy, coalesce(sums.xx, 0) as xx
    from query_table(terms)
    join area_cells using (cell_id)
),

-- Cluster 0 holds the households that are sampling units of their own.
contributions as (
    select
        area_id, year, item, statistic, stratum_id,
        ny, nx, y, x, xx as household_xx, nx as own_units, yy, xy, xx
    from placed
    where cluster_id = 0
    union all
    select
        area_id, year, item, statistic, stratum_id,
        sum(ny), sum(nx), sum(y), sum(x), sum(xx), sign(sum(nx)),
        sum(y) * sum(y), sum(x) * sum(y), sum(x) * sum(x)
    from placed
    where cluster_id > 0
    group by area_id, year, item, statistic, stratum_id, cluster_id
),

strata as (
    select
        area_id, year, item, statistic, stratum_id,
        sum(ny) as ny, sum(nx) as nx, sum(y) as y, sum(x) as x,
        sum(household_xx) as household_xx,
        sum(own_units) as own_units,
        sum(yy) as yy, sum(xy) as xy, sum(xx) as xx
    from contributions
    group by area_id, year, item, statistic, stratum_id
),

-- A stratum with one unit is measured from the overall mean, which errs on the wide side.
centred as (
    select
        area_id, year, item, statistic,
        ny, nx, y as total_y, x as total_x, household_xx, own_units,
        case when units > 1 then (units * yy - y * y) / (units - 1) else yy end as yy,
        case when units > 1 then (units * xy - x * y) / (units - 1) else xy end as xy,
        case when units > 1 then (units * xx - x * x) / (units - 1) else xx end as xx
    from strata
    left join sample_strata using (year, stratum_id)
),

-- Without strata there is nothing to add up, and grouping would take a fifth of the time.
domains as (
    from centred
    where (select max(stratum_id) = 1 from area_cells)
    union all
    select area_id, year, item, statistic, sum(columns(* exclude (area_id, year, item, statistic)))
    from centred
    where (select max(stratum_id) > 1 from area_cells)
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
        case
            when se > 0 and ratio > 0 and ratio < 1 then ratio * (1 - ratio) / (se * se)
            else total_x * total_x / household_xx
        end as effective_n
    from domains
)

select
    area_id, year, item, statistic,
    {
        'value': ratio,
        'se': se,
        'low': wilson_bound(ratio, effective_n, -1),
        'high': wilson_bound(ratio, effective_n, 1),
        'cases': ny::integer,
        'households': nx::integer,
        'population': total_x
    } as estimate
from ratios;
