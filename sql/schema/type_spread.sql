-- One row per area and type: how many of the area's households ever had the type.
create or replace view type_spread (
    level,
    county,
    township,
    village,
    code,  -- The type.
    households,  -- Households that had it.
    traced,  -- The area's households with a known state.
    share  -- households / traced.
) as
with placed as (
    select level, county, township, village, list_distinct(string_split(typed_path, '-')) as codes
    from pathways
    join household_areas using (household_id)
),

sizes as (select level, county, township, village, count(*) as traced from placed group by all),

counts as (
    select level, county, township, village, code, count(*) as households
    from (select *, unnest(codes) as code from placed)
    group by all
)

select
    sizes.level, sizes.county, sizes.township, sizes.village, pathway_types.code,
    coalesce(households, 0),
    traced,
    coalesce(households, 0) / traced
from sizes
cross join pathway_types
left join counts
    on counts.level = sizes.level
    and counts.code = pathway_types.code
    and counts.county is not distinct from sizes.county
    and counts.township is not distinct from sizes.township
    and counts.village is not distinct from sizes.village;
