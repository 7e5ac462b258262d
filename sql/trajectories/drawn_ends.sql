-- One row per drawn case, with its years. An initial state lies in its household's first known one.
with first_years as (
    select household_id, min(year) as first_year
    from states
    semi join drawn_influences using (household_id)
    where state is not null
    group by household_id
)

select
    household_id,
    coalesce(start_year, first_year) as start_year,
    coalesce(end_year, first_year) as end_year
from drawn_influences
join first_years using (household_id)
left join processes using (household_id, step)
order by hash(household_id, step), household_id, step
