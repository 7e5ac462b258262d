-- One row per due township and changed year.
with answered as (
    select
        county, township, year,
        bit_or(known_bits) as known_for_some,
        bit_and(known_bits) as known_for_all,
        bit_or(deprived_bits) & bit_or(known_bits & ~deprived_bits) as answered_both_ways
    from answers
    group by all
),

judged as (
    select
        answered.county, answered.township, answered.year,
        -- Without the column b, `a or b` can answer yes and never no, which is no measurement.
        (known_for_some & (~lacks_data | known_for_all | answered_both_ways))
        -- A missing line drops nothing: scores are unknown until the officer gives it.
        | (lacks_line & ~lacks_data) as measured_bits
    from answered
    join wave_lacks
        on (wave_lacks.county, wave_lacks.township, wave_lacks.year)
            is not distinct from (answered.county, answered.township, answered.year)
    join year_lacks on year_lacks.year = answered.year
)

select
    judged.*,
    (
        select coalesce(list(indicator order by position), [])
        from indicators
        where bit & judged.measured_bits = 0
    ) as dropped,
    (select sum(points) from indicators where bit & judged.measured_bits <> 0) as points,
    judged.measured_bits = earlier.measured_bits as comparable
from judged
left join waves
    on (waves.county, waves.township, waves.year)
        is not distinct from (judged.county, judged.township, judged.year)
left join (from judged union all by name from measured_waves) as earlier
    on (earlier.county, earlier.township, earlier.year)
        is not distinct from (waves.county, waves.township, waves.previous_year)
order by judged.year, judged.county, judged.township
