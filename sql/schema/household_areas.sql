-- One row per household and area that it lies in, where it was last seen. Join it to count
-- anything about whole histories at every level.
create or replace view household_areas (
    household_id,
    level,
    county,
    township,
    village
) as
-- No UNION: DuckDB 1.4 reads only two branches of one that a later version stored.
select
    household_id,
    level,
    case when depth >= 1 then county end,
    case when depth >= 2 then township end,
    case when depth = 3 then village end
from
    latest_households,
    (values ('all', 0), ('county', 1), ('township', 2), ('village', 3)) as levels (level, depth)
where case depth when 1 then county when 2 then township when 3 then village else '' end is not null;
