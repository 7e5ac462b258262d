-- One row per visited lead. The latest result stands, but an old copy of the workbook that
-- still says "not reached" does not reopen a lead.
select
    lead_id,
    result,
    result <> 'not_reached' as closes,
    coalesce(visited_on, taken_at::date) as visited_on
from visit_rows
where result is not null
qualify row_number() over (partition by lead_id order by closes desc, sequence desc, result) = 1
