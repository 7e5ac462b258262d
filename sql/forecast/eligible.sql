-- One row per due household to forecast: seen lately, and known not to be a case.
select household_id, year, county, township, village, hash(county, township) as place
from due_households
join observations using (household_id, year)
where not has_left and not is_case
