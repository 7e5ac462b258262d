-- One row per area and year.
with scored_households as (
    select cell_id, year, weight, score, 0 as item
    from new_patterns
)

select * exclude (area_id, item)
from alkire_foster('scored_households', getvariable('k'))
