-- One row: whether every household's latest wave has a poverty line.
select coalesce(bool_and(coalesce(poverty_line, 0) > 0), false) as all_have_lines
from lines
semi join latest_households using (year)
