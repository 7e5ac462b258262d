-- One row per area, year, breakdown and subgroup.
with subgroups as materialized (
    select row_number() over (order by breakdown, subgroup) as item, *
    from (select distinct breakdown, subgroup from household_groups)
),

grouped as (
    select cell_id, year, weight, score, item
    from new_patterns
    join household_groups using (household_id, year)
    join subgroups
        on subgroups.breakdown = household_groups.breakdown
        and subgroups.subgroup is not distinct from household_groups.subgroup
)

select
    level, county, township, village, year, breakdown, subgroup,
    households, h, a, m0, h_se, a_se, m0_se,
    population / nullif(sum(population) over area, 0) as population_share,
    population * m0 / nullif(sum(population * m0) over area, 0) as contribution
from alkire_foster('grouped', getvariable('k'))
join subgroups using (item)
window area as (partition by area_id, year, breakdown)
order by year, area_id, item
