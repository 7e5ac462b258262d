-- One row per household and year that the given sheets bear on: their own, and all of a year
-- in which they replace townships.
with own as (
    select distinct household_id, year, extracts.replaces
    from store.sheet_rows
    join store.sheets on sheets.sheet_id = _sheet
    join store.extracts using (extract_id)
    where list_contains(getvariable('sheets'), sheets.sheet_id)
)

select household_id, year from own
union
select household_id, year from store.sheet_rows where year in (select year from own where replaces)
