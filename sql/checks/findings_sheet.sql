-- One row per finding of the latest waves, in the order in which an officer works through them.
select
    county, township, village, household_id, year, category, label, message, instruction,
    other_household_id
from findings
join checks using (check_id)
where is_latest
order by county, township, village, household_id, position
