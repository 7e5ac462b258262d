-- Removes the distances that are out of date, and leaves only their households to be scored.
delete from mmd
where household_id not in (select household_id from standing_households)
    and (household_id, input_hash) not in (select household_id, input_hash from mmd_households);

delete from mmd_reasons where household_id not in (select household_id from mmd);

delete from mmd_households where household_id in (select household_id from mmd);

delete from mmd_groups where "#place" not in (select place from mmd_households);
