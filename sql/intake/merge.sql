-- Adds one row for each household or member whose rows merge. Each field comes from the latest
-- batch that has its column, and there from a row that gives a value.
insert into store.sheet_rows by name
select
    0 as _sheet,
    max(_batch) as _batch,
    _layout,
    household_id,
    year,
    arg_max_null(
        columns(getvariable('fields')),
        case
            when list_contains(
                getvariable('sheets_with')[
                    list_position(getvariable('fields'), alias(columns(getvariable('fields'))))
                ],
                _sheet
            ) then 2 * _batch + (columns(getvariable('fields')) is not null)::integer
        end
    )
from touched_rows
join (select _sheet, _row, member as _member from chosen where merges) using (_sheet, _row)
group by _layout, household_id, year, _member
