-- One row per household and year, from the first changed one on. Outside the due townships, only
-- the changed years.
from histories
where year >= getvariable('since')
