-- One row per household and wave, among those worked out again, that lacks it though the wave
-- before had it.
select
    household_id, cell_id, waves.year, waves.previous_year, waves.comparable,
    weight as weight_before,
    score as score_before,
    known as known_before,
    deprived as deprived_before
from (from histories where not stays) as last
join (from cell_waves) as waves using (cell_id)
where waves.year = last.next_year and waves.year >= getvariable('since')
    and (waves.is_due or is_changed(waves.year))
