-- Starts the clock of a township's leads that had not yet gone out.
update store.leads set reported_on = $today
where listed
    and reported_on is null
    and (county, township) is not distinct from ($county::varchar, $township::varchar)
