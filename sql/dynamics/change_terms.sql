-- One row per cell, pair of waves and measure: the sums from which the ratio before (y0 over x0),
-- the ratio now (y1 over x1) and their joint variance are had. H, A and M0 are items -3 to -1.
with scored as (
    select
        cell_id, year,
        -- The score of the poor; 0 for the others, and NULL for the unknown and incomparable.
        if(comparable and known_before & 1 = 1, score_before * (deprived_before & 1), null) as was,
        if(comparable and known & 1 = 1, score * (deprived & 1), null) as now,
        count(*) as n,
        sum(weight_before) as w0,
        sum(weight) as w1,
        sum(weight_before * weight_before) as w00,
        sum(weight_before * weight) as w01,
        sum(weight * weight) as w11
    from pairs
    where is_changed(year)
    group by all
),

alike as (
    select
        cell_id, year, item, n, w0, w1, w00, w01, w11,
        if(item = -3, sign(was), was) as y0,
        if(item = -2, sign(was), 1 + 0 * was) as x0,
        if(item = -3, sign(now), now) as y1,
        if(item = -2, sign(now), 1 + 0 * now) as x1
    from scored, (values (-3), (-2), (-1)) as measures (item)
    union all
    select
        cell_id, year, position, n, w0, w1, w00, w01, w11,
        was::double, (was is not null)::double, now::double, (now is not null)::double
    from outcome_pairs
    where position > 0 and is_changed(year)
)

select
    cell_id, year, item,
    sum(if(y0 is not null or y1 is not null, n, 0)::double) as n,
    sum(if(y0 * y1 is not null, n, 0)::double) as in_both,
    sum(coalesce(w0 * y0, 0)) as y0, sum(coalesce(w0 * x0, 0)) as x0,
    sum(coalesce(w1 * y1, 0)) as y1, sum(coalesce(w1 * x1, 0)) as x1,
    sum(coalesce(w00 * y0 * y0, 0)) as y0y0,
    sum(coalesce(w00 * y0 * x0, 0)) as y0x0,
    sum(coalesce(w00 * x0 * x0, 0)) as x0x0,
    sum(coalesce(w11 * y1 * y1, 0)) as y1y1,
    sum(coalesce(w11 * y1 * x1, 0)) as y1x1,
    sum(coalesce(w11 * x1 * x1, 0)) as x1x1,
    sum(coalesce(w01 * y0 * y1, 0)) as y0y1,
    sum(coalesce(w01 * y0 * x1, 0)) as y0x1,
    sum(coalesce(w01 * x0 * y1, 0)) as x0y1,
    sum(coalesce(w01 * x0 * x1, 0)) as x0x1
from alike
group by cell_id, year, item
