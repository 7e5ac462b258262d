-- One row per lead that a visit closed.
select leads.*, visits.result, visits.visited_on
from store.leads
join visits using (lead_id)
where visits.closes
