-- One row per household. It has left only when a later wave covers its village and lacks it.
with covered as (
    select county, township, village, max(year) as last_covered
    from village_waves
    group by all
),

held as (
    select household_id, max(year) as last_held
    from held_households
    group by household_id
)

select homes.*, coalesce(last_covered > greatest(homes.year, last_held), false) as has_left
from homes
left join held using (household_id)
left join covered
    on covered.county is not distinct from homes.county
    and covered.township is not distinct from homes.township
    and covered.village is not distinct from homes.village
order by household_id
