-- One row per wave: the share of households in each state, of those whose state is known.
select
    year,
    avg((state = 'poor')::int) as poor,
    avg((state = 'unstable')::int) as unstable,
    avg((state = 'stable')::int) as stable
from states
group by year
order by year
