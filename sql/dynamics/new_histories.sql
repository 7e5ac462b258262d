-- One row per household and year, from the first changed one on.
from histories
where year >= getvariable('since')
