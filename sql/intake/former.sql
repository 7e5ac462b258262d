-- One row per touched household and year that was in force before the batch.
select household_id, year from store.household_facts semi join touched using (household_id, year)
