-- One row per village and year in which an export covered it.
select distinct
    successors.county_now as county,
    successors.township_now as township,
    successors.village_now as village,
    flows.year
from flows
join successors
    on successors.county is not distinct from flows.county
    and successors.township is not distinct from flows.township
    and successors.village is not distinct from flows.village
order by all
