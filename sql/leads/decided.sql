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

contenders as (
    select
        candidates.*,
        room,
        may_be_listed and not by_rule as competes,
        -- Those who have just become poor come before any forecast, for up to half of the room.
        has_fallen and row_number() over (
            partition by candidates.county, candidates.township, competes and has_fallen
            order by claim desc, household_id
        ) <= ceil(room / 2) as goes_first
    from candidates
    join budgets
        on (budgets.county, budgets.township)
        is not distinct from (candidates.county, candidates.township)
),

queued as (
    select
        contenders.*,
        row_number() over (
            partition by contenders.county, contenders.township, competes
            order by
                -- A household that a visit did not reach is still owed one, in a later wave too.
                lead_id in (select lead_id from visits) desc,
                -- A lead that is on a printed sheet keeps its place for the rest of the wave.
                if(sent.listed and sent.budgeted, sent.reported_on, null) nulls last,
                goes_first desc,
                claim desc,
                contenders.household_id
        ) as place
    from contenders
    left join store.leads as sent using (lead_id, year)
)

select
    *,
    case
        when not may_be_listed then 'dismissed'
        when by_rule or place <= room then 'listed'
        else 'over_budget'
    end as decision
from queued
