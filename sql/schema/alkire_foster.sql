-- H, A and M0 at cut-off k for every area and year. `scored` names a relation with a row per
-- household: cell_id, year, weight, score, and an item by which to keep groups apart.
create or replace macro alkire_foster(scored, k) as table
with alike as materialized (
    select
        cell_id, year, item, score,
        count(*) as seen,
        mass_of(case when score is not null then weight end) as mass
    from query_table(scored)
    group by cell_id, year, item, score
),

judged as (
    select
        *,
        reaches(score, k) as poor,
        not poor and reaches(score, k * 3 / 5) as is_vulnerable,
        reaches(score, least(k * 3 / 2, 1)) as is_severe
    from alike
    where case when k between 0 and 1 then true else error('k must be from 0 to 1') end
),

cells as (
    select
        cell_id, year, item,
        ratio_sums(poor, 1, mass) as h,
        ratio_sums(case when poor then score else 0 end, poor, mass) as a,
        ratio_sums(case when poor then score else 0 end, 1, mass) as m0,
        ratio_sums(is_vulnerable, 1, mass) as vulnerable,
        ratio_sums(is_severe, 1, mass) as severe
    from judged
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
order by estimates.year, area_id, estimates.item;
