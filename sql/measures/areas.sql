-- One row per area. Households with a blank village form a village of no name, so areas add up.
with places as (
    select
        ['village', 'township', 'county', 'all'][1 + bit_count(grouping(county, township, village))]
            as level,
        grouping(county, township, village) as breadth,
        county, township, village
    from sample_cells
    group by rollup (county, township, village)
)

select
    row_number() over (order by breadth desc, county, township, village) - 1 as area_id,
    level, county, township, village
from places
where case level
    when 'county' then (select count(county) > 0 from sample_cells)
    when 'township' then (select count(township) > 0 from sample_cells)
    when 'village' then (select count(village) > 0 from sample_cells)
    else true
end
order by area_id
