-- One row per area, year and power.
with depths as (
    select
        cell_id, year, power,
        sum(if(poor and bit & patterns.deprived_bits <> 0,
            points * pow(least(greatest(gaps[position], 0), 1), power), 0)) / sum(points) as depth,
        bool_and(not poor or bit & patterns.deprived_bits = 0 or gaps[position] is not null)
            as is_known,
        any_value(patterns.weight) as weight
    from new_patterns as patterns
    join answers using (household_id, year)
    join indicators on bit & measured_bits <> 0
    cross join range(1, 4) as powers (power)
    where score is not null
    group by household_id, cell_id, year, power
),

alike as (
    select cell_id, year, power, depth, mass_of(if(is_known, weight, null)) as mass
    from depths
    group by all
),

terms as (
    select
        cell_id, year, power as item, 'depth' as statistic,
        ratio_sums(depth, 1, mass) as sums
    from alike
    group by cell_id, year, power
)

select
    level, county, township, village, year,
    item as power,
    estimate.households as households,
    estimate.value as value,
    estimate.se as se
from estimate_ratios('terms')
join areas using (area_id)
order by year, area_id, power
