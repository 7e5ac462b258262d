-- One row per household and changed year.
from deprivation_patterns
where is_changed(year)
