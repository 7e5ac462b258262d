-- One row per area and typed path. Sum over path for the shares of untyped paths.
create or replace view path_shares (
    level,
    county,
    township,
    village,
    path,  -- Such as I-U-S.
    typed_path,  -- Such as I4-U1-S6; NULL without a classifier.
    households,  -- Households on the path.
    share,  -- Their share of the area's households with a known state.
    across_sources  -- Those of them with a process that spans different sources.
) as
select
    level, county, township, village, path, typed_path,
    count(*),
    count(*) / sum(count(*)) over (partition by level, county, township, village),
    count(*) filter (mixed_sources)
from pathways
join household_areas using (household_id)
group by level, county, township, village, path, typed_path;
