-- One row per cell, year that is worked out again, and share of waves spent poor.
select
    cell_id, year,
    waves_poor / waves_scored as duration,
    count(weight) as households,
    sum(weight) as weight
from new_histories
where score is not null and waves_scored > 1
group by cell_id, year, duration
