-- One row per lead that is not closed, in the order of the lists: by village, most urgent first.
from shown_leads
where status <> 'closed'
order by county, township, village, priority, household_id
