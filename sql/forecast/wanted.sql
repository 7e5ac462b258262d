-- One row per household and wave whose history is needed, numbered in a fixed order.
select row_number() over (order by year, household_id) - 1 as slot, household_id, year
from (select distinct household_id, year from requested)
