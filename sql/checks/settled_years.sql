-- One row per year whose findings still stand. The latest waves are always checked, since the
-- count of households that a check cannot judge is taken from them.
select year
from lines
where not is_changed(year) and year not in (select year from waves where is_latest)
