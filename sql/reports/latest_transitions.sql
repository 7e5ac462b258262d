-- One row per pair of states, for all areas together, into the latest wave.
from state_transitions
where level = 'all' and year = (select max(year) from state_transitions)
