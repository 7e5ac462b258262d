-- One row per household and year: each feature as the models see it, with money divided by the
-- year's poverty line.
create or replace view model_inputs (
    household_id,
    year,
    row_hash  -- Changes whenever the household's row in `households` does.
) as
select household_id, year, row_hash
from households;
