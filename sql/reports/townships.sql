-- One row per township at its latest wave, with the figures that head its report.
with lead_counts as (
    select
        county,
        township,
        count(*) filter (status = 'new') as new_leads,
        count(*) filter (status <> 'closed') as open_leads,
        count(*) filter (status = 'overdue') as overdue_leads,
        count(*) filter (status <> 'closed' and priority = 1) as first_leads,
        count(*) filter (status = 'closed') as closed_leads,
        min(due_on) filter (status = 'overdue') as oldest_due
    from shown_leads
    group by all
),

passed_over as (
    select county, township, count(*) as over_budget
    from lead_decisions
    where decision = 'over_budget'
    group by all
),

lined as (
    select distinct year from households where monitoring_line is not null
),

last_check as (
    from forecast_hits
    qualify year = max(year) over (partition by county, township)
)

select
    waves.county,
    waves.township,
    waves.year,
    waves.previous_year,
    waves.households,
    waves.people,
    coalesce(new_leads, 0) as new_leads,
    coalesce(open_leads, 0) as open_leads,
    coalesce(overdue_leads, 0) as overdue_leads,
    coalesce(first_leads, 0) as first_leads,
    coalesce(closed_leads, 0) as closed_leads,
    oldest_due,
    coalesce(over_budget, 0) as over_budget,
    if(expected_cases.expected is null, null, expected_cases) as expected,
    if(last_check.year is null, null, last_check) as checked,
    waves.year not in (from lined) and exists (from lined) as lacks_line,
    measured_waves.comparable,
    coalesce(measured_waves.dropped, []) as dropped
from waves
left join lead_counts on same_township(lead_counts, waves)
left join passed_over on same_township(passed_over, waves)
left join expected_cases on same_township(expected_cases, waves)
left join last_check on same_township(last_check, waves)
left join measured_waves on same_township(measured_waves, waves) and measured_waves.year = waves.year
where waves.is_latest
order by waves.county, waves.township
