-- One row per year: the weighted median income of its households.
with weighted as (
    select
        year, income,
        case when count(weight) over (partition by year) = 0 then 1 else weight end as weight
    from sightings
),

ranked as (
    select
        year, income,
        sum(sum(weight)) over (partition by year order by income)
            / sum(sum(weight)) over (partition by year) as share
    from weighted
    where isfinite(income) and weight > 0
    group by year, income
)

select
    year,
    (min(income) filter (share >= 0.5 - 1e-12) + min(income) filter (share > 0.5 + 1e-12)) / 2
        as median_income
from ranked
group by year
