-- One row per open lead among a township's five most urgent.
select village, household_id, reasons[1] as reason
from leads
where county is not distinct from $county
    and township is not distinct from $township
    and status <> 'closed'
order by priority, household_id
limit 5
