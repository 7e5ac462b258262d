-- One row per village, stratum and cluster.
select row_number() over (order by county, township, village, stratum, cluster) as cell_id, *
from (select distinct county, township, village, stratum, cluster from answers)
order by cell_id
