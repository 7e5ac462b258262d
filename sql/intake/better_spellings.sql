-- One row per offered spelling most of whose households also stand under a better one: the one
-- stored first, else the commoner.
with stored as (
    select household_id, columns(getvariable('area')) as name, _batch from store.sheet_rows
),

seen as (
    from stored where list_contains(getvariable('names'), name)
    union all by name
    from offered_names
),

spellings as (
    select name, row_number() over (order by min(_batch) nulls last, count(*) desc, name) as rank
    from seen
    group by name
),

sizes as (select name, count(distinct household_id) as households from offered_names group by name),

shared as (
    select offered.name, other.name as better, count(*) as households
    from (select distinct * from offered_names) as offered
    join (select distinct household_id, name from seen) as other using (household_id)
    where lower(offered.name) = lower(other.name)
    group by all
)

select shared.name, arg_min(better, spellings.rank) as better
from shared
join sizes using (name)
join spellings on spellings.name = better
where 2 * shared.households > sizes.households
group by shared.name
