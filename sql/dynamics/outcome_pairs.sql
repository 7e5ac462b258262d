-- One row per cell, pair of waves, outcome and course that it took: the households merged.
-- w0 and w1 are their weights before and now.
select
    cell_id, year, position,
    if(bit & known_before <> 0, bit & deprived_before <> 0, null) as was,
    if(bit & known <> 0, bit & deprived <> 0, null) as now,
    bit & followed_bits <> 0 as is_followed,
    bit & once_deprived <> 0 as once,
    count(*) as n,
    count(weight) as n1,
    sum(weight_before) as w0,
    sum(weight) as w1,
    sum(weight_before * weight_before) as w00,
    sum(weight_before * weight) as w01,
    sum(weight * weight) as w11
from pairs, outcomes
group by all
