-- One row per stage that the leads read from, as `find_changes` has named them: how it last ended.
from stages
where list_contains(getvariable('sources'), stage)
order by stage
