-- One row per household and changed year.
from histories
where year >= getvariable('since')
