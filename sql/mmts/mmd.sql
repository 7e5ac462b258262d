-- One row per household, in its latest wave.
with seen as (
    select place, count(*) as waves from mmd_window group by place
)
select
    household_id,
    year,
    distance,
    adverse_distance,
    threshold,
    flagged,
    case long_standing when 1 then 'long_standing' when 0 then 'recent' end as duration,
    is_reference,
    seen.waves,
    space
from mmd_distances
join mmd_households using (place)
join seen using (place)
order by place
