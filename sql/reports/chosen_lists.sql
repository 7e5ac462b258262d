-- One row per open lead of some townships, in the order of the lists: by village, most urgent first.
from open_leads
where list_contains($places::ubigint[], hash(county, township))
order by county, township, village, priority, household_id
