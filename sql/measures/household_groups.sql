-- One row per due household, changed year and breakdown. A whole number reads 1, not 1.0.
select
    household_id, year,
    member.name as breakdown,
    regexp_replace(member.value, '^(-?\d+)\.0$', '\1') as subgroup
from (select household_id, year, unnest(groups) as member from answers)
