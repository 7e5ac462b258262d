-- Income poverty for every area and year. `thresholds` names a relation of year, line (a name) and
-- threshold. Standard errors take the line as given.
create or replace macro foster_greer_thorbecke(thresholds) as table
with alike as (
    select
        cell_id, year, line,
        case when income < threshold then 1 - income / threshold else 0 end as shortfall,
        mass_of(case when isfinite(income) then weight end) as mass
    from deprivation_patterns
    join query_table(thresholds) using (year)
    where threshold > 0
    group by all
),

cells as (
    select
        cell_id, year, line as item,
        ratio_sums(shortfall > 0, 1, mass) as headcount,
        ratio_sums(shortfall, 1, mass) as gap,
        ratio_sums(shortfall * shortfall, 1, mass) as severity
    from alike
    group by cell_id, year, line
),

income_terms as (
    from cells unpivot (sums for statistic in (headcount, gap, severity))
),

estimates as (
    from estimate_ratios('income_terms')
    pivot (first(estimate) for statistic in ('headcount', 'gap', 'severity'))
)

select
    level, county, township, village, estimates.year, line, threshold,
    headcount.households as households,
    headcount.cases as poor_households,
    headcount.value as headcount,
    headcount.se as headcount_se,
    headcount.low as headcount_low,
    headcount.high as headcount_high,
    gap.value as gap,
    gap.se as gap_se,
    severity.value as severity,
    severity.se as severity_se
from estimates
join areas using (area_id)
join query_table(thresholds) as given on given.year = estimates.year and line = item
order by estimates.year, area_id, line desc;
