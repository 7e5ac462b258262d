-- H, A and M0 at cut-off k for every area and year. `scored` names a relation with a row per
-- household: cell_id, year, weight, score, and an item by which to keep groups apart.
create or replace macro alkire_foster(scored, k) as table
with alike as materialized (
    select
        cell_id, year, item, score,
        reaches(score, k) as poor,
        count(*) as seen,
        mass_of(if(score is not null, weight, null)) as mass
    from query_table(scored)
    group by cell_id, year, item, score
),

cells as (
    select
        cell_id, year, item,
        ratio_sums(poor, 1, mass) as h,
        ratio_sums(if(poor, score, 0), poor, mass) as a,
        ratio_sums(if(poor, score, 0), 1, mass) as m0,
        ratio_sums(not poor and reaches(score, k * 3 / 5), 1, mass) as vulnerable,
        ratio_sums(reaches(score, least(k * 3 / 2, 1)), 1, mass) as severe
    from alike
    group by cell_id, year, item
),

poverty_terms as (
    from cells unpivot (sums for statistic in (h, a, m0, vulnerable, severe))
),

estimates as (
    from estimate_ratios('poverty_terms')
    pivot (first(estimate) for statistic in ('h', 'a', 'm0', 'vulnerable', 'severe'))
),

everybody as (
    select area_id, year, item, sum(seen)::integer as seen
    from (select cell_id, year, item, sum(seen) as seen from alike group by all)
    join area_cells using (cell_id)
    group by all
)

select
    areas.*, estimates.year, estimates.item,
    h.households as households,
    seen - h.households as left_out,
    h.cases as poor_households,
    h.population as population,
    h.value as h, a.value as a, m0.value as m0,
    h.se as h_se, a.se as a_se, m0.se as m0_se,
    h.low as h_low, h.high as h_high,
    a.low as a_low, a.high as a_high,
    m0.low as m0_low, m0.high as m0_high,
    vulnerable.value as vulnerable, vulnerable.se as vulnerable_se,
    severe.value as severe, severe.se as severe_se
from estimates
join areas using (area_id)
join everybody using (area_id, year, item)
order by area_id, estimates.year, estimates.item;
