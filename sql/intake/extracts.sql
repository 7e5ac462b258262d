-- One row per file that was accepted or refused.
with standing as (
    select extract_id, count(*) filter (_in_force) as rows_in_force
    from store.sheet_rows
    join store.sheets on sheets.sheet_id = _sheet
    group by extract_id
),

held as (
    select extract_id, count(distinct (household_id, year)) as households_held
    from store.conflicts
    join store.sheets using (sheet_id)
    where not corrected
    group by extract_id
)

select
    extract_id, file_name, origin as inbox_path, kind, batch, taken_at, replaces,
    case
        when refusal is not null then 'rejected'
        when withdrawn_at is not null then 'withdrawn'
        when rows_in_force = 0 and households_held > 0 then 'held'
        when rows_in_force = 0 then 'superseded'
        else 'in_force'
    end as status,
    refusal as cause,
    years, households, people, rows_read, rows_lost, cells_not_understood,
    coalesce(households_held, 0) as households_held,
    sha256
from store.extracts
left join standing using (extract_id)
left join held using (extract_id)
order by extract_id
