-- One row per requested row, with its place among the histories.
select * from requested join wanted using (household_id, year) order by slot
