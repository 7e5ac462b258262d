-- One row per area, year and grade, even if nobody has it.
with cells as (
    select cell_id, year, grade as held, count(weight) as n, sum(weight) as w
    from new_patterns
    where grade is not null
    group by all
),

grades (position, grade) as (
    values (1, 'high'), (2, 'medium'), (3, 'low')
),

shares as (
    select
        area_id, year, position, grade,
        sum(if(held = grade, n, 0)) as households,
        sum(if(held = grade, w, 0)) / nullif(sum(w), 0) as share
    from cells
    join area_cells using (cell_id)
    cross join grades
    group by all
)

select level, county, township, village, year, grade, households, share
from shares
join areas using (area_id)
order by year, area_id, position
