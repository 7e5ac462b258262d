-- One row per lead that is listed or closed, under its area's current name.
select
    lead_id,
    household_id,
    leads.year,
    now.county,
    now.township,
    now.village,
    kind,
    priority,
    sources,
    reasons,
    measures,
    budgeted,
    raised_on,
    coalesce(reported_on, visited_on) + getvariable('overdue_days') as due_on,
    case
        when closes then 'closed'
        when due_on is null then 'new'
        when getvariable('today') > due_on then 'overdue'
        else 'open'
    end as status,
    result,
    visited_on
from store.leads
join latest_households as now using (household_id)
left join visits using (lead_id)
where listed or closes
order by now.county, now.township, now.village, priority, household_id, episode
