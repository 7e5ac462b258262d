-- What a year's dynamics depend on besides the measures up to it.
select year, hash(county, township, village) as part from village_waves
union all
select year, hash(household_id) from held_households
union all
select year, hash(kind, earlier_household_id) from household_links
