-- One row per area and year.
from poverty_at(getvariable('k'))
