-- One row per township, with its latest wave's findings in households.
with found as (
    select
        county, township,
        count(distinct household_id) filter (lead) as to_visit,
        count(distinct household_id) filter (not lead and category <> 'continuity') as to_correct,
        count(distinct household_id) filter (check_id in ('split', 'renumbered')) as linked
    from findings
    join checks using (check_id)
    where is_latest
    group by all
),

gone as (
    select county, township, year, count(*) as departed from departures group by all
)

select
    waves.county, waves.township, waves.year, waves.households, waves.people,
    coalesce(columns('^(to_visit|to_correct|linked|departed)$'), 0) as '\1'
from waves
left join found
    on found.county is not distinct from waves.county
    and found.township is not distinct from waves.township
left join gone
    on gone.year = waves.year
    and gone.county is not distinct from waves.county
    and gone.township is not distinct from waves.township
where is_latest
order by waves.county, waves.township
