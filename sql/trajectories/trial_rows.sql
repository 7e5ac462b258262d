-- One row per labelled row of a later wave on which the stored classifier is tried.
select
    household_id, year, label, fold, watched,
    count(*) over () as wave_rows,
    row_number() over (order by hash(draw, year), household_id, year) - 1 as position
from drawn_rows
where year = getvariable('tried_year')
qualify position < getvariable('rows')
