-- One row per year, with a digest of all that the stage's results for it depend on.
with parts as (
    select year, part from stage_inputs where year is not null
    union all
    select year, edition from year_editions where list_contains(getvariable('sources'), stage)
)

select year, hash(sum(hash(part)), getvariable('settings')) as edition
from parts
group by year
