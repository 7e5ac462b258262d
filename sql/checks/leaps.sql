-- One row per township, wave and feature whose mean moved far: against the spread among its
-- households, against chance at the township's size, and against its own earlier moves.
with moves as (
    select
        county, township, year, feature, mean, known, variance,
        lag(year) over history as previous_year,
        lag(mean) over history as previous_mean,
        lag(known) over history as previous_known,
        lag(variance) over history as previous_variance,
        abs(mean - previous_mean) as move
    from wave_summaries
    semi join waves
        on waves.year = wave_summaries.year
        and waves.county is not distinct from wave_summaries.county
        and waves.township is not distinct from wave_summaries.township
    where known >= 10
    window history as (partition by county, township, feature order by year)
),

judged as (
    select
        *,
        median(move) over (
            partition by county, township, feature order by year
            rows between unbounded preceding and 1 preceding
        ) as usual_move,
        sqrt((variance + previous_variance) / 2) as spread,
        sqrt(variance / (known - 1) + previous_variance / (previous_known - 1)) as standard_error,
        -- Money is so spread out that a change of unit can hide within its spread.
        features.money and least(mean, previous_mean) > 0
            and greatest(mean, previous_mean) > 5 * least(mean, previous_mean) as changed_unit
    from moves
    join features using (feature)
)

select county, township, year, previous_year, feature, label, mean, previous_mean
from judged
where (move > spread or changed_unit)
    and move > 5 * standard_error
    and move > 3 * coalesce(usual_move, 0)
    -- Rounding alone moves the mean of a constant.
    and move > 1e-6 * abs(mean)
order by county, township, year, position
