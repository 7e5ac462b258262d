-- One row per labelled row drawn at its class's rate. Its key alone decides its chance.
select
    household_id,
    year,
    label,
    fold,
    watched,
    hash(draw, year) / 2 ** 64 as chance,
    row_number() over (order by hash(draw, year), household_id, year) - 1 as position
from drawn_rows
where chance < rate
