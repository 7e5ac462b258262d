-- One row per jump in a township's wave.
select message
from wave_jumps
where county is not distinct from $county and township is not distinct from $township and year = $year
order by check_id, message
