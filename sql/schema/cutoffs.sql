-- One row per cut-off of the sweeps: each tenth of the score, and each count of indicators.
create or replace view cutoffs (
    kind,  -- What the cut-off applies to: score or count.
    cutoff  -- A household is poor at this score or count, or above.
) as
select 'score', tenth / 10
from range(1, 11) as tenths (tenth)
union all
select 'count', position
from indicators;
