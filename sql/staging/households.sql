-- One row per household and year. Without a stated size, the member rows are counted.
with sized as (
    select * exclude ("member rows") replace (coalesce(size, "member rows")::double as size)
    from evaluated_rows
)

select *, hash(*columns(*)) as row_hash
from sized
