-- One row per check, with what it found in the latest waves and in earlier ones.
select
    checks.*,
    count(*) filter (is_latest) as latest,
    count(*) filter (not is_latest) as earlier
from checks
left join findings using (check_id)
group by all
order by position
