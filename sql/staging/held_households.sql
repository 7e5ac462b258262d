-- One row per household and year whose rows were held back.
select distinct household_id, year
from held_rows
order by all
