-- One row per household with an open lead: its last six waves, as income against the line, or
-- without incomes as its deprivation score.
with listed as (select household_id from leads where status <> 'closed'),

recent as (
    select household_id, year, income, monitoring_line, scores.score
    from (from households semi join listed using (household_id)) as households
    left join (from scores semi join listed using (household_id)) as scores
        using (household_id, year)
    qualify row_number() over (partition by household_id order by year desc) <= 6
)

select
    household_id,
    count(income) > 0 as by_income,
    list(year order by year) as years,
    if(by_income, list(income order by year), list(score order by year)) as "values",
    list(monitoring_line order by year) as line
from recent
group by household_id
having count(coalesce(income, score)) > 1
