-- Removes the kept forecasts of every township whose inputs are not what they were.
delete from expected_cases
where (hash(county, township), inputs_hash) not in (select (place, inputs_hash) from townships_now);

delete from forecasts
where hash(county, township) not in (select hash(county, township) from expected_cases);

delete from forecast_reasons
where household_id not in (select household_id from forecasts);
