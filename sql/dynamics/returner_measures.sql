-- One row per area and wave after the first.
with intensities as (
    select area_id, year, sum(weight * score) / nullif(sum(weight), 0) as a
    from new_histories
    join area_cells using (cell_id)
    where followed_bits & deprived & ~deprived_before & 1 = 1 and is_changed(year)
    group by all
)

select
    rates.level, rates.county, rates.township, rates.village, rates.year,
    returned, returned_share,
    returned_headcount as h,
    a,
    returned_headcount * coalesce(a, 0) as m0
from return_rates as rates
join areas
    on (areas.level, areas.county, areas.township, areas.village)
        is not distinct from (rates.level, rates.county, rates.township, rates.village)
left join intensities using (area_id, year)
where indicator = 'multidimensional' and is_changed(rates.year)
order by rates.year, area_id
