-- One row per township: the cases expected at its next wave, with a 95% interval.
-- The count varies by chance, and with shocks that a whole wave or township shares.
with totals as (
    select
        hash(county, township) as place,
        count(*) as eligible,
        round(fsum(probability), 6) as expected,
        round(fsum(probability * (1 - probability)), 6) as by_chance
    from forecasts
    group by all
),

spreads as (
    select
        *,
        by_chance + by_chance ** 2 * (exp(getvariable('shock_variance')) - 1) as variance,
        -- Wilson and Hilferty's approximation to the quantiles of a gamma distribution.
        variance / (9 * greatest(expected, 0.1) ** 2) as c
    from totals
)

select
    county,
    township,
    year,
    coalesce(eligible, 0) as eligible,
    expected,
    if(expected is null, null, floor(expected * greatest(1 - c - 1.96 * sqrt(c), 0) ** 3)) as low,
    if(
        expected is null,
        null,
        least(ceil(expected * greatest(1 - c + 1.96 * sqrt(c), 1) ** 3), eligible)
    ) as high,
    inputs_hash
from townships_now
left join spreads using (place)
order by county, township
