-- One row per source of leads: how often a visit bore it out. A lead counts under each of its
-- sources, and not at all if the household had moved or died.
create or replace view lead_outcomes (
    source,  -- The source.
    visited,  -- Its leads that a visit decided.
    confirmed,  -- Those found at risk: proposed for monitoring, or already helped.
    confirmed_share  -- confirmed over visited.
) as
select
    source,
    count(*) as visited,
    count(*) filter (result in ('proposed', 'already_helped')) as confirmed,
    confirmed / visited
from (select unnest(sources) as source, result from leads where status = 'closed')
where result <> 'gone'
group by source;
