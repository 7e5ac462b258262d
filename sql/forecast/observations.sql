-- One row per due household and year, with its outcome, income and deprivation. The years that
-- are forecast from come whole, since a village is measured against its wave.
with yearly as (
    select
        year,
        last_value(
            if(getvariable('by_monitoring_line'), monitoring_line / 1.5, poverty_line) ignore nulls
        ) over (order by year) as line
    from lines
),

middles as (
    select year, median(income) as middle
    from households
    semi join (from yearly where line is null) using (year)
    group by year
),

-- Only a unit in which to compare incomes across years. It decides nobody's poverty.
units as (
    select year, coalesce(line, 0.6 * middle) as unit from yearly left join middles using (year)
),

needed as (
    select household_id, year, county, township, village, income, row_hash
    from households
    where hash(county, township) in (select hash(county, township) from due_townships)
        or year in (select year from due_households where not has_left)
),

joined as materialized (
    select
        household_id,
        year,
        hash(county, township) as place,
        hash(county, township, village) as area,
        row_hash,
        if(unit > 0, income / unit, null) as relative_income,
        outcomes.is_case,
        scores.score::float as score,
        scores.deprived_count,
        list_position(['low', 'medium', 'high'], scores.grade) - 1 as grade
    from needed
    join units using (year)
    join outcomes using (household_id, year)
    left join scores using (household_id, year)
),

-- Where a wave records only its cases, as registries did before monitoring began, the known
-- outcomes are no sample of the rest.
one_sided as (
    select place, year, true as is_one_sided
    from joined
    group by place, year
    having bool_and(is_case) and count(is_case) < count(*)
)

select
    joined.* replace (if(is_one_sided, null, is_case) as is_case),
    if(relative_income is null, null, ln(least(greatest(relative_income, 0.1), 20)))::float
        as log_income
from joined
left join one_sided using (place, year)
