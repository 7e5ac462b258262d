-- One row per due household and spell that is not kept.
select
    household_id, start_year,
    max(year) as end_year,
    count(*) as waves,
    bool_and(is_followed) as start_seen,
    case
        when bool_or(exited) then 'exit'
        when bool_or(next_year is null) then 'ongoing'
        else 'unseen'
    end as ending
from poor_waves
group by household_id, start_year
order by household_id, start_year
