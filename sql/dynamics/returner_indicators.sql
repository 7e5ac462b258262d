-- One row per area, wave with a returner, and indicator.
with returners as (
    select
        cell_id, year, weight, score, deprived,
        deprived & ~deprived_before as newly,
        (select sum(points) from indicators where bit & known <> 0) as total_points
    from new_histories
    where followed_bits & deprived & ~deprived_before & 1 = 1 and is_changed(year)
),

cells as (
    select
        cell_id, year, position,
        count(*) as n,
        count_if(bit & deprived <> 0) as n_deprived,
        count_if(bit & newly <> 0) as n_newly,
        sum(weight) as w,
        sum(if(bit & newly <> 0, weight, 0)) as w_newly,
        sum(if(bit & deprived <> 0, weight * points / total_points, 0)) as own_score,
        sum(weight * score) as whole_score
    from returners, (select position, points, bit from indicators)
    group by all
),

places as (
    select
        area_id, year, position,
        sum(n) as returned,
        sum(n_deprived) as deprived,
        sum(n_newly) as newly_deprived,
        sum(w_newly) / nullif(sum(w), 0) as newly_deprived_share,
        sum(own_score) / nullif(sum(whole_score), 0) as contribution
    from cells
    join area_cells using (cell_id)
    group by all
)

select
    level, county, township, village, year, indicator, dimension,
    returned, deprived, newly_deprived, newly_deprived_share, contribution
from places
join areas using (area_id)
join indicators using (position)
order by year, area_id, position
