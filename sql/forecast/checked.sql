-- One row per household and origin that the backtest scored whole: was it in the high band?
select
    household_id,
    year,
    place,
    next_case,
    row_number() over (partition by year order by risk desc, household_id)
        <= ceil(getvariable('high_share') * count(*) over (partition by year)) as listed
from past_forecasts
