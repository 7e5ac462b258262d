-- One row per township and story: how its present households have fared since they were first seen.
select
    county,
    township,
    case
        when path = 'I' and state = 'stable' then 'always_stable'
        when path like '%R%' and state = 'stable' then 'recovered'
        when path like '%R%' then 'fell_back'
        when state = 'stable' then 'became_stable'
        else 'not_yet_stable'
    end as story,
    count(*) as households
from latest_households
join pathways using (household_id)
join states using (household_id, year)
where not has_left and state is not null
group by all
order by households desc, story
