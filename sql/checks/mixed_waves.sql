-- One row per year in which most households' rows disagree on the income per head, as they do
-- when several households share each number.
with mixed as (
    select year, count(distinct household_id) as mixed
    from identity_faults
    where kind = 'members_disagree' and list_contains(fields, 'income')
    group by year
)

select year, mixed, sum(households) as households
from mixed
join waves using (year)
group by year, mixed
having mixed >= 5 and 2 * mixed > sum(households)
order by year
