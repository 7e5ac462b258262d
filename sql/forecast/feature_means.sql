-- One row per wanted household and wave: each feature's mean over the waves up to it.
select avg(columns(past.* exclude (household_id, year, row_hash)))::float
from wanted
join model_inputs as past
    on past.household_id = wanted.household_id and past.year <= wanted.year
group by wanted.slot
order by wanted.slot
