-- One row per year in which blanks leave over a fifth of some township, and five households, out of
-- the measures. A year that lacks a line is reported as that instead.
with townships as (
    select year, count(*) as households, households - count(score + weight) as left_out
    from deprivation_patterns
    join sample_cells using (cell_id)
    where measured_bits <> 0
    group by county, township, year
),

thin as (
    select year, sum(households) as households, sum(left_out) as left_out
    from townships
    group by year
    having bool_or(townships.left_out >= 5 and townships.left_out > townships.households / 5)
),

blanks as (
    select year, label, count(*) as unknown
    from deprivation_patterns
    semi join thin using (year)
    join indicators on bit & measured_bits & ~known_bits <> 0
    group by year, label
    union all
    select year, 'weight', count(*) - count(weight)
    from deprivation_patterns
    semi join thin using (year)
    group by year
)

select thin.*, first(label order by unknown desc, label) as blank
from thin
join blanks using (year)
where year not in (select year from year_lacks where lacks_line <> 0)
group by year, households, left_out
order by year
