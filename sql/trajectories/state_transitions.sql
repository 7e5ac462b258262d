-- One row per area, wave and pair of states, for households seen in that wave and the one before.
with known as (
    select
        household_id,
        year,
        state::enum ('poor', 'unstable', 'stable') as state,
        source::enum ('recorded', 'model', 'rule') as source
    from states
    where state is not null
        and year >= (select min(previous_year) from waves where is_changed(year))
        and year <= getvariable('until')
),

cell_waves as (
    select cell_id, year, previous_year
    from sample_cells
    join waves
        on waves.county is not distinct from sample_cells.county
        and waves.township is not distinct from sample_cells.township
),

cells as (
    select
        cell_id,
        later.year,
        earlier.state as from_state,
        later.state as to_state,
        earlier.source = later.source as same_source,
        count(*) as n,
        sum(weight) as w
    from deprivation_patterns
    join cell_waves using (cell_id, year)
    join known as later using (household_id, year)
    join known as earlier on earlier.household_id = later.household_id and earlier.year = previous_year
    where weight is not null and is_changed(later.year)
    group by all
),

places as (
    select
        area_id, year, from_state, to_state,
        sum(if(same_source, n, 0)) as households,
        sum(if(same_source, w, 0)) as w,
        sum(if(same_source, 0, n)) as across_sources
    from cells
    join area_cells using (cell_id)
    group by all
)

select
    level, county, township, village, year, from_state, to_state, households, across_sources,
    w / nullif(sum(w) over (partition by area_id, year, from_state), 0) as share
from places
join areas using (area_id)
order by year, area_id, from_state, to_state
