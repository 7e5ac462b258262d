-- One row per area, wave and move.
with cells as (
    select
        cell_id, year, grade_before as from_grade, grade as to_grade,
        count(*) as n, sum(weight) as w
    from new_histories
    where followed_bits & 1 = 1 and is_changed(year)
    group by all
),

places as (
    select area_id, year, from_grade, to_grade, sum(n) as households, sum(w) as w
    from cells
    join area_cells using (cell_id)
    group by all
)

select
    level, county, township, village, year, from_grade, to_grade, households,
    w / nullif(sum(w) over (partition by area_id, year, from_grade), 0) as share
from places
join areas using (area_id)
order by year, area_id, from_grade, to_grade
