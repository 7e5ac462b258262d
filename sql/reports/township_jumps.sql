-- One row per jump in a township's latest wave.
select wave_jumps.county, wave_jumps.township, message
from wave_jumps
join waves on same_township(waves, wave_jumps) and waves.year = wave_jumps.year
where waves.is_latest
order by message
