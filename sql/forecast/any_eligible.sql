-- One row if any household has a forecast that stands, or is to get one.
select household_id from eligible
union all
select household_id from forecasts semi join standing_households using (household_id)
limit 1
