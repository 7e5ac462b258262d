-- One row per earlier household number that begins with a zero, without its zeros, unless that
-- is a known number too.
with padded as (
    select distinct ltrim(household_id, '0') as bare
    from store.sheet_rows
    where household_id >= '0' and household_id < '1' and _batch < getvariable('batch')
)

select bare from padded anti join store.sheet_rows on household_id = bare
