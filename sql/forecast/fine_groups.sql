-- One row per declared group with too many values to compare.
select grouped_by as name, count(distinct value) as found
from group_members
group by grouped_by
having found > getvariable('most_values')
order by name
