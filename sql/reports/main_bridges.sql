-- One row per bridge, for each unstable type's three commonest.
from type_bridges
where share >= 0.05
qualify row_number() over (partition by unstable_code order by households desc, stable_code) <= 3
order by unstable_code[2:]::int, households desc, stable_code
