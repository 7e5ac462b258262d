-- One row per township with an open lead: whom its list names, and a digest of all that it says.
select
    county, township,
    hash(county, township) as place,
    list_sort(list(household_id)) as households,
    sum(hash(open_leads)) as digest
from open_leads
group by county, township
