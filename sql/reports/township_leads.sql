-- One row per open lead of one township, by village, most urgent first.
from shown_leads
where status <> 'closed' and (county, township) is not distinct from ($county, $township)
order by village, priority, household_id
