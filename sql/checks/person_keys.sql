-- One row per member and year, with a digest of the number that recognises them, if any does.
select
    household_id,
    year,
    case
        when person is not null then hash(person, 'key')
        when person_id is not null then hash(person_id, 'person_id')
    end as person_key,
    person is null as by_person_id,
    person is null and stated as damaged
from member_identities
