-- One row per year: the median income of its households, weighted if the year has weights.
with weighted_years as (select distinct year from flows where weighted > 0),

ranked as (
    select
        year, income,
        sum(sum(weight)) over (partition by year order by income)
            / sum(sum(weight)) over (partition by year) as share
    from sightings
    semi join weighted_years using (year)
    where isfinite(income) and weight > 0
    group by year, income
)

select
    year,
    (min(income) filter (share >= 0.5 - 1e-12) + min(income) filter (share > 0.5 + 1e-12)) / 2
        as median_income
from ranked
group by year
union all
select year, median(income)
from sightings
anti join weighted_years using (year)
where isfinite(income)
group by year
