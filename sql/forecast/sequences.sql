-- One row per wanted household and wave, and each of its last few waves: the network's inputs.
with numbered as (
    select year, row_number() over (order by year) as wave from waves group by year
)

select
    wanted.slot as "@slot",
    present.wave - earlier.wave as "@waves_back",
    past.* exclude (household_id, year, row_hash),
    observations.score as "@score",
    observations.deprived_count as "@deprived_count"
from wanted
join numbered as present using (year)
join numbered as earlier on present.wave - earlier.wave between 0 and getvariable('waves') - 1
join model_inputs as past on past.household_id = wanted.household_id and past.year = earlier.year
join observations
    on observations.household_id = past.household_id and observations.year = past.year
