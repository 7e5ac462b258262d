-- One row per row of a contested household, with the member that it describes.
-- A person goes by their number, else the key that links them, else their name. Each weaker
-- key is traded for a stronger one where another of the household's rows has both.
with by_identity as (
    select
        _sheet, _row, _batch, _layout, household_id, county, township, size, _name,
        hash(*columns(getvariable('fields'))) as content,
        coalesce(
            person_id,
            if(_identity is not null, max(person_id) over (partition by household_id, _identity), null),
            _identity
        ) as known_as
    from identified_rows
),

by_name as (
    select
        *,
        coalesce(
            known_as,
            if(
                _name is not null and min(known_as) over namesakes = max(known_as) over namesakes,
                max(known_as) over namesakes,
                _name
            )
        ) as person
    from by_identity
    window namesakes as (partition by household_id, _name)
)

select
    _sheet, _row, _batch, _layout, household_id, county, township, size, content, person,
    extracts.replaces,
    case
        when _layout = 'household' then ''
        -- Nothing tells twins apart here, so equal rows are separate people.
        when person is null then content || '/' || row_number() over (
            partition by _sheet, household_id, content order by _row
        )
        -- A person given twice in one sheet with different values stays twice, for the checks.
        else person || '/' || dense_rank() over (
            partition by _sheet, household_id, person order by content
        )
    end as member
from by_name
join store.sheets on sheets.sheet_id = _sheet
join store.extracts using (extract_id)
