-- One row per area, year and indicator. Numerators need only the bits that are set, and
-- denominators only the few patterns of what is known, so no row meets every indicator.
with patterns as materialized (
    select
        cell_id, year, known_bits, deprived_bits,
        score is not null as is_scored,
        if(poor, score, 0) as poor_score,
        mass_of(weight) as mass
    from new_patterns
    group by all
),

cell_waves as (
    select cell_id, year, points as total_points, bool_or(is_scored) over wave as has_scores
    from (select cell_id, year, bool_or(is_scored) as is_scored from patterns group by all)
    join sample_cells as cells using (cell_id)
    join (select county, township, year as wave_year, points from measured_waves) as waves
        on (waves.county, waves.township, wave_year)
            is not distinct from (cells.county, cells.township, year)
    window wave as (partition by cells.county, cells.township, year)
),

counted as not materialized (
    from patterns
    join cell_waves using (cell_id, year)
    where is_scored or not has_scores
),

numerators as (
    select
        cell_id, year, position,
        any_value(points / total_points) as part,
        sum(mass.n) as n, sum(mass.w) as w, sum(mass.ww) as ww,
        sum(mass.n * sign(poor_score)) as poor_n,
        sum(mass.w * sign(poor_score)) as poor_w,
        sum(mass.ww * sign(poor_score)) as poor_ww,
        sum(mass.ww * poor_score) as scored_ww
    from counted
    join indicators on bit & deprived_bits <> 0
    group by cell_id, year, position
),

known as (
    select
        cell_id, year, known_bits, has_scores,
        {'n': sum(mass.n), 'w': sum(mass.w), 'ww': sum(mass.ww)} as merged,
        ratio_sums(0, poor_score, mass) as scores
    from counted
    group by cell_id, year, known_bits, has_scores
),

denominators as (
    select
        cell_id, year, position, has_scores,
        ratio_sums(0, bit & known_bits <> 0, merged) as answers,
        -- The scored households of a cell all have the same known bits.
        any_value(scores) as scores
    from known, indicators
    group by cell_id, year, position, has_scores
),

-- A cell whose households were all left out still gets its rows.
cells as (
    select
        cell_id, year, position as item,
        struct_update(answers, ny := n, y := w, yy := ww, xy := ww) as rate,
        if(has_scores,
            struct_update(answers, ny := poor_n, y := poor_w, yy := poor_ww, xy := poor_ww), null
        ) as censored,
        struct_update(
            scores, y := part * poor_w, yy := part * part * poor_ww, xy := part * scored_ww
        ) as contribution
    from (select cell_id, year, position from cell_waves, indicators)
    left join denominators using (cell_id, year, position)
    left join numerators using (cell_id, year, position)
),

terms as (
    from cells unpivot include nulls (sums for statistic in (rate, censored, contribution))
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
join (select area_id, year, item, estimate as part from estimates where statistic = 'contribution')
    using (area_id, year, item)
join areas using (area_id)
join indicators on position = item
order by year, area_id, position
