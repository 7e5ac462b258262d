-- One row per labelled row of the new waves on which the stored classifier is tried.
select
    household_id, year, label, fold,
    row_number() over (order by hash(draw, year), household_id, year) - 1 as position
from labelled_rows
join state_classes on state_classes.state = labelled_rows.state::varchar
where year >= getvariable('first_new')
qualify position < getvariable('rows')
