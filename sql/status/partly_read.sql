-- One row per file that has households held back, or is in the last batch and was not all read.
with files as (
    select
        inbox_path as name, extract_id, status, rows_lost, cells_not_understood,
        households_held as held,
        rows_lost + cells_not_understood > 0 and batch = max(batch) over () as unread
    from extracts
)

from files
where status in ('in_force', 'held') and (held > 0 or unread)
order by extract_id
