-- One row per set of townships in a county whose names differ only in letter case.
select string_agg(township, ', ' order by township) as names
from waves
where is_latest
group by county, lower(township)
having count(*) > 1
order by names
