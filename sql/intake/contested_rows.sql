-- One row per row of a contested household, with digests in place of its values and names.
select
    _sheet, _row, _batch, _layout, household_id, county, township, size,
    hash(*columns(getvariable('fields'))) as content,
    nullif(hash(person_id), hash(null)) as number,
    nullif(_identity, hash(null)) as identity,
    nullif(hash(_name), hash(null)) as name
from identified_rows
