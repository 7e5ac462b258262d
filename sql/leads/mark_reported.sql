-- Starts the clock of some townships' leads that had not yet gone out.
update store.leads set reported_on = $today
from (select unnest($counties::varchar[]) as county, unnest($townships::varchar[]) as township) as sent
where listed
    and reported_on is null
    and leads.county is not distinct from sent.county
    and leads.township is not distinct from sent.township
