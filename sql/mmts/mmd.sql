-- One row per household, in its latest wave.
select
    household_id,
    year,
    distance,
    adverse_distance,
    threshold,
    flagged,
    case long_standing when 1 then 'long_standing' when 0 then 'recent' end as duration,
    is_reference,
    waves,
    space,
    input_hash
from mmd_distances
join mmd_households using (place)
order by place
