-- One row per member and year, with a digest of the number that recognises them, if any does.
select
    household_id,
    year,
    coalesce(identity_key, case when person_id is not null then hash(person_id, 'person_id') end)
        as person_key,
    identity_key is null as by_person_id,
    identity_key is null and stated as damaged
from member_inputs
join (
    select inputs, case when person is not null then hash(person, 'key') end as identity_key, stated
    from identities
) using (inputs)
