-- One row per feature that is often blank in any of the last five years, with its known shares.
with years as (
    select year, count(*) as households
    from households
    group by year
    order by year desc
    limit 5
),

shares as (
    select feature, year, sum(known) / years.households as share
    from wave_summaries
    join years using (year)
    group by feature, year, years.households
)

select label, list(year order by year) as years, list(share order by year) as shares
from shares
join features using (feature)
group by label, position
having min(share) < 0.95
order by position
