-- One row per area, year and dimension.
create or replace view dimension_measures (
    level,
    county,
    township,
    village,
    year,
    dimension,
    contribution  -- Its indicators' share of M0; NULL if nobody is poor.
) as
select level, county, township, village, year, dimension, sum(contribution)
from indicator_measures
group by level, county, township, village, year, dimension;
