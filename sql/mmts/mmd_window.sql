-- One row per household and each of its township's last waves, up to the household's latest, in
-- which it was seen. `lag` counts waves back from that latest one.
with lags as (
    select
        later.county,
        later.township,
        later.year as latest_year,
        earlier.year,
        row_number() over (
            partition by later.county, later.township, later.year order by earlier.year desc
        ) - 1 as lag
    from waves as later
    join waves as earlier
        on earlier.county is not distinct from later.county
        and earlier.township is not distinct from later.township
        and earlier.year <= later.year
    qualify lag < getvariable('mmd_waves')
)
select latest.place, latest.household_id, lags.year, lags.lag
from mmd_households as latest
join lags
    on lags.county is not distinct from latest.county
    and lags.township is not distinct from latest.township
    and lags.latest_year = latest.year
semi join households on households.household_id = latest.household_id and households.year = lags.year
