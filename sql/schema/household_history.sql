-- One household, wave by wave, with its deprivations by name: `from household_history('0012')`.
create or replace macro household_history(id) as table
with own as (
    from deprivation_patterns where household_id = id::varchar
),

named as (
    select
        year,
        list(indicator order by position) filter (bit & deprived_bits <> 0) as deprived_in,
        list(indicator order by position) filter (bit & known_bits = 0) as unknown
    from own, indicators
    group by year
)

select
    year, recorded_township, recorded_village, size, own.income, poverty_line, monitoring_line,
    own.score, own.poor, own.grade,
    coalesce(deprived_in, []) as deprived_in,
    coalesce(unknown, []) as unknown
from own
join (
    select year, recorded_township, recorded_village, size, poverty_line, monitoring_line
    from households
    where household_id = id::varchar
) using (year)
left join named using (year)
order by year;
