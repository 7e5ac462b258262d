-- One row per household and year, with its outcome, income and deprivation.
with yearly as (
    select year, max(poverty_line) as line, median(income) as middle
    from households
    group by year
),

-- Only a unit in which to compare incomes across years. It decides nobody's poverty.
units as (
    select
        year,
        coalesce(last_value(line ignore nulls) over (order by year), 0.6 * middle) as unit
    from yearly
),

-- Where a wave records only its cases, as registries did before monitoring began, the known
-- outcomes are no sample of the rest.
one_sided as (
    select place, year
    from outcomes
    group by all
    having bool_and(is_case) and count(is_case) < count(*)
)

select
    household_id,
    year,
    outcomes.place,
    hash(county, township, village) as area,
    households.row_hash,
    if(one_sided.place is null, is_case, null) as is_case,
    if(unit > 0, households.income / unit, null) as relative_income,
    if(relative_income is null, null, ln(least(greatest(relative_income, 0.1), 20)))::float
        as log_income,
    scored.score::float as score,
    scored.deprived_count,
    list_position(['low', 'medium', 'high'], scored.grade) - 1 as grade
from (select household_id, year, county, township, village, income, row_hash from households)
    as households
join outcomes using (household_id, year)
join units using (year)
left join one_sided using (place, year)
left join (select household_id, year, score, deprived_count, grade from scores)
    as scored using (household_id, year)
