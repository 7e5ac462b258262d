-- One row per labelled row of a class that is learned, with its household's random number.
with draws as materialized (
    select household_id, household_draw(household_id) as draw from latest_households
)

select *, (draw >> 32) % 8 = 0 as watched
from labelled_rows
join state_classes using (state)
join draws using (household_id)
