-- One row per row of a contested household, with the member that it describes.
-- A person goes by their number, else the key that links them, else their name. Each weaker
-- key is traded for a stronger one where another of the household's rows has both.
with numbers as (
    select household_id, identity, max(number) as known_number
    from contested_rows
    where identity is not null and number is not null
    group by all
),

by_identity as (
    select *, coalesce(number, known_number, identity) as known_as
    from contested_rows
    left join numbers using (household_id, identity)
),

namesakes as (
    select household_id, name, max(known_as) as known_by_name
    from by_identity
    where household_id in (select household_id from by_identity where known_as is null)
    group by all
    having min(known_as) = max(known_as)
),

people as (
    select *, coalesce(known_as, known_by_name, name) as person
    from by_identity
    left join namesakes using (household_id, name)
)

select
    _sheet, _row, _batch, _layout, household_id, county, township, size, content, person,
    _sheet in (
        select sheet_id from store.sheets join store.extracts using (extract_id) where replaces
    ) as replaces,
    -- A person given twice in one sheet with different values stays twice, for the checks.
    -- Where nothing tells twins apart, equal rows are separate people.
    if(_layout = 'household', 0, hash(coalesce(person, content), dense_rank() over (
        partition by _sheet, household_id, coalesce(person, content)
        order by if(person is null, _row, content)
    ))) as member
from people
