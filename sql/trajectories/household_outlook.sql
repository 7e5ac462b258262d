-- One row per household that is not stable. Its present spell has a type of beginning (initial or
-- return) and perhaps an unstable type; the one whose households agree most on a route is used.
with spells as (
    select household_id, unnest(string_split(regexp_extract(typed_path, '[IR][^RS]*$'), '-')) as code
    from pathways
    join latest_households using (household_id)
    where last_state <> 'stable' and not has_left
)

select household_id, code, text
from spells
join type_outlooks using (code)
qualify row_number() over (partition by household_id order by this_way / reached desc, code) = 1
order by household_id
