-- One row per row of a department's list, with its current household if it has one.
with members as (
    select person, arg_max(household_id, (year, household_id)) as household_id
    from known_people
    semi join standing using (household_id, year)
    semi join keyed_list_rows using (person)
    group by person
)

select
    keyed_list_rows.* exclude (household_id),
    coalesce(standing.household_id, members.household_id) as household_id
from keyed_list_rows
left join standing using (household_id)
left join members using (person)
