-- One row per village and year, named as the exports name it.
select distinct county, township, village, year
from household_rows
