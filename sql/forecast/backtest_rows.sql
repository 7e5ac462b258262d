-- One row per origin and pair that it learns from or is tested on.
select *, (hash(household_id) >> 32)::bigint as lot
from (
    select *, false as is_test from training_rows
    union all by name
    select *, true as is_test from test_rows
)
