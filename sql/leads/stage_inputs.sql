-- What the leads depend on besides the stages before them: visit results and departments' lists.
-- A result that belongs to no present household counts for every township.
with parts as (
    select household_id, hash(visits) as part from visits left join store.leads using (lead_id)
    union all
    select household_id, hash(lead_id, household_id) from closed_leads
    union all
    select household_id, hash(household_id, rule, text, cause) from list_signals
)

select part, home.household_id is not null as is_local, county, township
from parts
left join latest_households as home using (household_id)
