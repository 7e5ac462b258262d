-- One row per thing that a household can fall into: each indicator, and poverty as a whole,
-- which takes the patterns' spare lowest bit.
select 'multidimensional' as indicator, 0 as position, 1::bigint as bit
union all
select indicator, position, bit
from indicators
