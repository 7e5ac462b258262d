-- Drops all that was traced for the changed households.
delete from pathways where household_id in (select household_id from changed_households);
delete from processes where household_id in (select household_id from changed_households);
delete from influences where household_id in (select household_id from changed_households);
