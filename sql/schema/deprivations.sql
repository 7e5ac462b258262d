-- One row per household, year and indicator.
create or replace view deprivations (
    household_id,
    year,
    indicator,
    deprived  -- Whether it is deprived; NULL if unknown, or dropped from its township's wave.
) as
select
    household_id, year, indicator,
    case when known_bits & bit <> 0 then deprived_bits & bit <> 0 end
from deprivation_patterns, indicators;
