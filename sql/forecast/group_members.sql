-- One row per checked household, year and declared group.
with as_text as (
    select household_id, year, columns(* exclude (household_id, year))::varchar
    from household_groups
    semi join checked using (household_id, year)
)

from as_text
unpivot include nulls (value for grouped_by in (columns(* exclude (household_id, year))))
