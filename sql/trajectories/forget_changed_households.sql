-- Drops all that was traced for the changed households, but for explanations that still hold.
delete from pathways where household_id in (select household_id from changed_households);
delete from processes where household_id in (select household_id from changed_households);
delete from influences
where getvariable('anew') or (
    household_id in (select household_id from changed_households)
    and not exists (
        from cases
        where cases.household_id = influences.household_id
            and cases.step = influences.step
            and cases.input_hash = influences.input_hash
    )
);
