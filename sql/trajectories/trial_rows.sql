-- One row per labelled row of the new waves on which the stored classifier is tried.
select
    household_id, year, label, fold,
    row_number() over (order by hash(draw, year), household_id, year) - 1 as position
from drawn_rows
where year >= getvariable('first_new')
qualify position < getvariable('rows')
