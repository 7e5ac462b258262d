-- One row per eligible household that has no kept forecast.
from eligible anti join forecasts using (household_id)
