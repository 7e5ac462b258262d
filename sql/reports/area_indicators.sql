-- One row per township, county or the whole, indicator and wave that is some township's latest.
select
    measures.level,
    measures.county,
    measures.township,
    measures.year,
    indicators.label,
    measures.indicator,
    round(measures.deprivation_rate, 9) as deprivation_rate,
    round(measures.contribution, 9) as contribution,
    returns.at_risk,
    returns.returned,
    round(returns.return_rate, 9) as return_rate
from indicator_measures as measures
join indicators using (indicator)
left join return_rates as returns
    on (returns.level, returns.year, returns.indicator)
        = (measures.level, measures.year, measures.indicator)
    and same_township(returns, measures)
where measures.level <> 'village'
    and measures.year in (select year from waves where is_latest)
order by contribution desc nulls last, deprivation_rate desc, indicators.position
