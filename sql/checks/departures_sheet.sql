-- One row per household that left, the latest first.
select county, township, village, household_id, year, last_seen, income, below_line
from departures
order by year desc, county, township, village, household_id
