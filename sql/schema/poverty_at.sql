-- `poverty_measures` at any cut-off, as in `from poverty_at(1/2)`.
create or replace macro poverty_at(k) as table
with scored_households as (
    select cell_id, year, weight, score, 0 as item
    from deprivation_patterns
)

select * exclude (area_id, item)
from alkire_foster('scored_households', k);
