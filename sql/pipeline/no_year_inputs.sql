-- For a stage whose years depend only on the stages before it.
create or replace temp view year_inputs as select 0 as year, 0::ubigint as part limit 0
