-- One row per high-band household and possible reason, in the reason's own units.
with seen as (
    select household_id, past.year, high_band.year as origin, past.is_case, past.score
    from high_band
    join observations as past using (household_id)
),

last_two as (
    from seen qualify row_number() over (partition by household_id order by year desc) <= 2
),

named as (
    select household_id, year, columns(lambda name: name in getvariable('reason_columns'))::double
    from households
    semi join last_two using (household_id, year)
),

facts as (
    from named unpivot (value for feature in (columns(* exclude (household_id, year))))
    union all by name
    select household_id, year, 'deprivation_score' as feature, score as value from last_two
    union all by name
    select household_id, origin as year, 'earlier_cases' as feature, sum(is_case::int) as value
    from seen
    group by all
)

select
    household_id,
    high_band.year,
    feature,
    max(value) filter (facts.year = high_band.year) as value,
    max(value) filter (facts.year < high_band.year) as previous_value
from facts
join high_band using (household_id)
group by all
