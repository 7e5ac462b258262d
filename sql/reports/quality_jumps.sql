-- One row per jump, the latest first.
select wave_jumps.*, coalesce(waves.is_latest, false) as is_latest
from wave_jumps
left join waves
    on waves.year = wave_jumps.year
    and waves.county is not distinct from wave_jumps.county
    and waves.township is not distinct from wave_jumps.township
order by is_latest desc, wave_jumps.year desc, wave_jumps.county, wave_jumps.township, check_id
