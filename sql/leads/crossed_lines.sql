-- One row per current year whose monitoring line lies below its poverty line.
select distinct year, figure(monitoring_line) as monitoring, figure(poverty_line) as poverty
from standing
where monitoring_line < poverty_line
order by year
