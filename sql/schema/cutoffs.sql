-- One row per cut-off of the sweeps: each tenth of the score, and each count of indicators.
create or replace view cutoffs (
    kind,  -- What the cut-off applies to: score or count.
    step,  -- Its place among those of its kind, from 1.
    cutoff  -- A household is poor at this score or count, or above.
) as
select 'score', step::integer, step / 10
from range(1, 11) as tenths (step)
union all
select 'count', position, position
from indicators;
