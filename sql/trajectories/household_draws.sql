-- One row per household: a random number that its id alone decides, and its place in validation.
select
    household_id,
    md5_number_lower(household_id) as draw,
    (draw % getvariable('folds')::ubigint)::tinyint as fold,
    (draw >> 32) % 8 = 0 as watched
from latest_households
