-- One row: how many files are in force, and when the last extract came.
select
    count(*) filter (status = 'in_force') as accepted,
    max(taken_at) filter (kind = 'extract' and status <> 'withdrawn')::date::varchar as last_extract
from extracts
