-- One row per household and area that it lies in, where it was last seen. Join it to count
-- anything about whole histories at every level.
create or replace view household_areas (
    household_id,
    level,
    county,
    township,
    village
) as
select household_id, 'all', null::varchar, null::varchar, null::varchar from latest_households
union all
select household_id, 'county', county, null, null from latest_households where county is not null
union all
select household_id, 'township', county, township, null from latest_households where township is not null
union all
select household_id, 'village', county, township, village from latest_households where village is not null;
