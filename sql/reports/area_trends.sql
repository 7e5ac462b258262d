-- One row per township, county or the whole, and wave: the share poor, and the share that returned.
select
    poverty.level,
    poverty.county,
    poverty.township,
    poverty.year,
    poverty.households,
    poverty.left_out,
    poverty.poor_households as poor,
    returns.at_risk,
    returns.returned,
    -- Sums taken in parallel vary in their last digits, which is no reason to write a page again.
    round(columns('^(h|h_low|h_high|a|m0|return_rate|return_rate_low|return_rate_high)$'), 9) as '\0'
from poverty_measures as poverty
left join return_rates as returns
    on returns.indicator = 'multidimensional'
    and (returns.level, returns.year) = (poverty.level, poverty.year)
    and same_township(returns, poverty)
where poverty.level <> 'village'
order by poverty.year
