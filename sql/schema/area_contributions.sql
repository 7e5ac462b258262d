-- One row per area and year: its share of the population and of poverty. Each level adds up to 1.
create or replace view area_contributions (
    level,
    county,
    township,
    village,
    year,
    population_share,  -- Its share of the whole measured population.
    contribution,  -- Its share of the whole's M0.
    parent_contribution  -- Its share of the M0 of the area one level up.
) as
select
    level, county, township, village, year,
    population / nullif(sum(population) over whole, 0),
    population * m0 / nullif(sum(population * m0) over whole, 0),
    population * m0 / nullif(sum(population * m0) over parent, 0)
from poverty_measures
window
    whole as (partition by level, year),
    parent as (
        partition by
            level, year,
            case when level <> 'county' then county end,
            case when level = 'village' then township end
    );
