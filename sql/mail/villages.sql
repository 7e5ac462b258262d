-- One row per village among the twenty of a township that have the most open leads.
select village, count(*) as leads, count(*) filter (priority = 1) as urgent
from leads
where county is not distinct from $county
    and township is not distinct from $township
    and village is not null
    and status <> 'closed'
group by village
order by leads desc, village
limit 20
