-- One row per candidate, with the decision. Rules are never cut; the rest share what is left of
-- the township's budget for the wave.
with spent as (
    select county, township, year, count(*) as visits
    from closed_leads
    where budgeted
    group by all
),

budgets as (
    select
        waves.county,
        waves.township,
        greatest(floor(getvariable('budget') * households + 1e-9), ceil(getvariable('budget')))
            - coalesce(spent.visits, 0) as room
    from waves
    left join spent
        on (spent.county, spent.township, spent.year)
        is not distinct from (waves.county, waves.township, waves.year)
    where is_latest
),

queued as (
    select
        candidates.*,
        row_number() over (
            partition by candidates.county, candidates.township, may_be_listed and not by_rule
            -- A lead that is on a printed sheet keeps its place for the rest of the wave.
            order by sent.reported_on nulls last, claim desc, candidates.household_id
        ) as place
    from candidates
    left join store.leads as sent using (lead_id, year)
)

select
    queued.*,
    case
        when not may_be_listed then 'dismissed'
        when by_rule or place <= room then 'listed'
        else 'over_budget'
    end as decision
from queued
join budgets
    on (budgets.county, budgets.township) is not distinct from (queued.county, queued.township)
