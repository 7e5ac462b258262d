select household_id, county, township, sources, decision from decided order by household_id
