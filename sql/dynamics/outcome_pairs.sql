-- One row per cell, pair of waves, outcome and course that it took: the households merged.
-- w0 and w1 are their weights before and now. The commonest course, followed and never deprived,
-- is had as the remainder, which spares summing most of the rows.
with weighted as not materialized (
    select
        *,
        ~followed_bits | deprived | once_deprived as eventful_bits,
        coalesce(weight_before, 0) as w0,
        coalesce(weight, 0) as w1
    from pairs
),

eventful as materialized (
    select
        cell_id, year, position,
        if(bit & known_before <> 0, bit & deprived_before <> 0, null) as was,
        if(bit & known <> 0, bit & deprived <> 0, null) as now,
        bit & followed_bits <> 0 as is_followed,
        bit & once_deprived <> 0 as once,
        count(*) as n, sum(w0) as w0, sum(w1) as w1,
        sum(w0 * w0) as w00, sum(w0 * w1) as w01, sum(w1 * w1) as w11
    from weighted
    join outcomes on bit & eventful_bits <> 0
    group by all
),

everybody as (
    select
        cell_id, year,
        count(*) as n, sum(w0) as w0, sum(w1) as w1,
        sum(w0 * w0) as w00, sum(w0 * w1) as w01, sum(w1 * w1) as w11
    from weighted
    group by all
),

signed as (
    select cell_id, year, position, columns('^(n|w[01]+)$') from everybody, outcomes
    union all
    select cell_id, year, position, -columns('^(n|w[01]+)$') from eventful
)

from eventful
union all by name
select
    cell_id, year, position,
    false as was, false as now, true as is_followed, false as once,
    greatest(sum(columns('^(n|w[01]+)$')), 0)::double as '\0'
from signed
group by cell_id, year, position
having sum(signed.n) > 0
