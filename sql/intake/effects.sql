-- One row per file of the batch and year: what it did to the households known before.
with arrived as (
    select distinct sheets.extract_id, year, household_id, _layout, county, township
    from store.sheet_rows
    join store.sheets on sheets.sheet_id = _sheet
    where _batch = $batch and year in (select year from store.sheet_rows where _batch < $batch)
),

earlier as (
    select
        year, household_id,
        arg_max(county, _batch) as county,
        arg_max(township, _batch) as township,
        bool_or(_in_force) as stays,
        bool_or(_in_force and _layout = 'household') and bool_and(_layout = 'household') as has_sheet_alone
    from store.sheet_rows
    where _batch < $batch and _sheet > 0 and year in (select year from arrived)
    group by year, household_id
),

own as (
    select
        extract_id, year,
        count(distinct earlier.household_id) as corrected,
        count(distinct household_id) filter (has_sheet_alone and _layout = 'person') as overruled
    from arrived
    left join earlier using (year, household_id)
    group by extract_id, year
),

shrunk as (
    select extract_id, year, count(distinct household_id) as shrunk
    from (
        select household_id, year
        from store.sheet_rows
        join former_sizes using (household_id, year)
        where _in_force and not _merged and _layout = 'person'
        group by household_id, year
        having count(*) < any_value(members)
    )
    join arrived using (household_id, year)
    where _layout = 'person'
    group by extract_id, year
),

lacking as (
    select
        places.extract_id, places.year,
        count(distinct household_id) filter (stays) as kept,
        count(distinct household_id) filter (
            not stays and (places.year, household_id) in (select year, household_id from former)
        ) as removed
    from (select * from earlier anti join arrived using (year, household_id)) as absent
    join (select distinct extract_id, year, county, township from arrived) as places
        on places.year = absent.year
        and coalesce(places.township = absent.township, true)
        and coalesce(places.county = absent.county, true)
    group by all
),

elsewhere as (
    select year, count(*) as others
    from earlier
    anti join arrived using (year, household_id)
    where stays
    group by year
)

select
    extract_id, year, corrected, overruled,
    coalesce(shrunk.shrunk, 0) as shrunk,
    coalesce(kept, 0) as kept,
    coalesce(removed, 0) as removed,
    coalesce(others, 0) - coalesce(kept, 0) as elsewhere
from own
left join shrunk using (extract_id, year)
left join lacking using (extract_id, year)
left join elsewhere using (year)
order by extract_id, year
