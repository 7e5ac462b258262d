-- One row per area, year and line.
with own_lines as (
    select year, line, threshold
    from lines unpivot (
        threshold for line in (poverty_line as 'poverty', monitoring_line as 'monitoring')
    )
    where is_changed(year)
)

from foster_greer_thorbecke('own_lines')
