-- One row per area, year and indicator.
with patterns as (
    select
        cell_id, year, measured_bits, known_bits, deprived_bits,
        if(not poor, 0, score) as poor_score,
        mass_of(weight) as mass
    from deprivation_patterns
    group by all
),

cell_waves as (
    select cell_id, year, points as total_points, count(poor_score) over wave > 0 as has_scores
    from (select cell_id, year, max(poor_score) as poor_score from patterns group by all)
    join sample_cells as cells using (cell_id)
    join (select county, township, year as wave_year, points from measured_waves) as waves
        on (waves.county, waves.township, wave_year)
            is not distinct from (cells.county, cells.township, year)
    window wave as (partition by cells.county, cells.township, year)
),

alike as (
    select
        cell_id, year, position, poor_score,
        if(bit & known_bits <> 0, bit & deprived_bits <> 0, null) as deprived,
        {'n': sum(mass.n), 'w': sum(mass.w), 'ww': sum(mass.ww)} as mass
    from patterns, indicators
    group by all
),

counted as (
    select
        *,
        coalesce(deprived and poor_score > 0, false) as censored,
        if(deprived is not null and (poor_score is not null or not has_scores), mass, null)
            as rate_mass,
        if(deprived is not null and poor_score is not null, mass, null) as censored_mass,
        if(poor_score is not null, mass, null) as scored_mass
    from alike
    join cell_waves using (cell_id, year)
    join indicators using (position)
),

cells as (
    select
        cell_id, year, position as item,
        ratio_sums(deprived, 1, rate_mass) as rate,
        ratio_sums(censored, 1, censored_mass) as censored,
        ratio_sums(if(censored, points / total_points, 0), poor_score, scored_mass) as part
    from counted
    group by cell_id, year, position
),

terms as (
    from cells unpivot (sums for statistic in (rate, censored, part))
),

estimates as materialized (
    from estimate_ratios('terms')
)

select
    level, county, township, village, year, indicator, dimension,
    rate.households as households,
    rate.cases as deprived_households,
    rate.value as deprivation_rate,
    rate.se as deprivation_rate_se,
    rate.low as deprivation_rate_low,
    rate.high as deprivation_rate_high,
    censored.value as censored_rate,
    censored.se as censored_rate_se,
    part.value as contribution,
    part.se as contribution_se
from (select area_id, year, item, estimate as rate from estimates where statistic = 'rate')
join (select area_id, year, item, estimate as censored from estimates where statistic = 'censored')
    using (area_id, year, item)
join (select area_id, year, item, estimate as part from estimates where statistic = 'part')
    using (area_id, year, item)
join areas using (area_id)
join indicators on position = item
order by area_id, year, position
