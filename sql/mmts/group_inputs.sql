-- One row per household and year: what `mmts.reference` may name.
select *
from households
left join (select household_id, year, score, deprived_count, poor, grade from scores)
    using (household_id, year)
left join (select household_id, year, state from states) using (household_id, year)
