-- One row per township, with such a digest, and whether the stage's last run had another.
with parts as (
    select county, township, hash(year, part) as part from stage_inputs where is_local
    union all
    select county, township, edition
    from township_editions
    where list_contains(getvariable('sources'), stage)
),

shared as (select sum(hash(year, part)) as shared from stage_inputs where not is_local),

now as (
    select county, township, hash(sum(hash(part)), shared, getvariable('settings')) as edition
    from parts, shared
    group by county, township, shared
)

select now.*, now.edition is distinct from last.edition as is_due
from now
left join (from township_editions where stage = getvariable('stage')) as last
    on (last.county, last.township) is not distinct from (now.county, now.township)
