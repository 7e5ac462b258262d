-- One row per cell and wave of its township.
select
    cell_id, waves.year, previous_year, next_year, comparable,
    hash(cells.county, cells.township) in (select hash(county, township) from due_townships) as is_due
from sample_cells as cells
join waves
    on waves.county is not distinct from cells.county
    and waves.township is not distinct from cells.township
join measured_waves as measured
    on measured.year = waves.year
    and measured.county is not distinct from cells.county
    and measured.township is not distinct from cells.township
