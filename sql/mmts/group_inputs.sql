-- One row per row of mmd_window in which the household was seen: what `mmts.reference` may name.
-- The other columns begin with a #, as no feature's name can.
select
    mmd_window.place as "#place",
    mmd_window.lag as "#lag",
    states.state = 'poor' as "#poor",
    states.source as "#source",
    households.row_hash as "#hash",
    -- These come first so that they keep their names if a field has the same one.
    scores.score,
    scores.deprived_count,
    scores.poor,
    scores.grade,
    states.state,
    households.*
from mmd_window
join households using (household_id, year)
left join scores using (household_id, year)
left join states using (household_id, year)
