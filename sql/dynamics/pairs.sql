-- One row per household and pair of consecutive waves, if it was seen in either. A side on which
-- it was not seen has no weight and no known bit.
select
    cell_id, year, previous_year, comparable,
    weight_before, score_before, known_before, deprived_before,
    weight, score, known, deprived, once_deprived, followed_bits
from new_histories
where previous_year is not null
union all
select
    cell_id, year, previous_year, comparable,
    weight_before, score_before, known_before, deprived_before,
    null, null, 0, 0, 0, 0
from leavers
