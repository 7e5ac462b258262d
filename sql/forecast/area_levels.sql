-- One row per village (or township, where there are none) and year: how it stands against the
-- whole wave. Five average households are added, so that a small place is not judged by chance.
with wave_levels as (
    select year, avg(log_income) as usual_income, avg(is_case::int) as usual_share
    from observations
    group by year
)

select
    area,
    year,
    round(sum(log_income - usual_income) / (count(log_income) + 5), 5) as area_log_income,
    round(sum(is_case::int - usual_share) / (count(is_case) + 5), 5) as area_case_share
from observations
join wave_levels using (year)
group by area, year
