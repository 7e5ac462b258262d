-- One row per household, in its latest wave.
with seen as (
    select "#place", count(*) as waves from mmd_groups group by all
)
select
    "#place" as place,
    household_id,
    latest.year,
    latest.county,
    latest.has_left,
    seen.waves,
    -- Against the line, so that townships whose latest waves differ can be compared.
    income / if(bool_and(coalesce(poverty_line, 0) > 0) over (), poverty_line, 1) as income,
    is_reference,
    coalesce("#poor", false) as is_poor,
    "#source" is distinct from 'recorded' as derived_state
from mmd_groups
join seen using ("#place")
join latest_households as latest using (household_id)
where "#lag" = 0
