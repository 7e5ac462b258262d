-- One row per due household and each of its township's last waves, up to the household's latest,
-- whether or not it was seen. `place` is its row in the panel, and `lag` counts waves back.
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
),
latest as (
    select *, row_number() over (order by household_id) - 1 as place from due_households
)
select latest.place, latest.household_id, lags.year, lags.lag
from latest
join lags
    on lags.county is not distinct from latest.county
    and lags.township is not distinct from latest.township
    and lags.latest_year = latest.year
