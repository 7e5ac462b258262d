-- One row per reason for which a stage of the analysis gave no result.
select distinct status, reason
from stages
where status <> 'done' and stage not in ('county_pages', 'quality_workbook')
order by reason
