-- Gives leads raised before `identity.numbered_within` was set their households' whole numbers.
update store.leads
set household_id = now.household_id
from (
    select county, township, village, split_part(household_id, '/', -1) as number, household_id
    from latest_households
    qualify count(*) over (partition by county, township, village, number) = 1
) as now
where leads.household_id = now.number
    and (leads.county, leads.township, leads.village)
        is not distinct from (now.county, now.township, now.village);
