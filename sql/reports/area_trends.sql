-- One row per township, county or the whole, and wave: the share poor, and the share that returned.
select
    poverty.level,
    poverty.county,
    poverty.township,
    poverty.year,
    poverty.households,
    poverty.left_out,
    poverty.poor_households as poor,
    h,
    h_low,
    h_high,
    a,
    m0,
    returns.at_risk,
    returns.returned,
    return_rate,
    return_rate_low,
    return_rate_high
from poverty_measures as poverty
left join return_rates as returns
    on returns.indicator = 'multidimensional'
    and (returns.level, returns.year) = (poverty.level, poverty.year)
    and same_township(returns, poverty)
where poverty.level <> 'village'
order by poverty.year
