-- One row per member row whose key occurs more than once in its year.
with repeated as (
    select year, person_key, count(*) as copies
    from person_keys
    where person_key is not null
    group by all
    having copies > 1
)

from person_keys
join repeated using (year, person_key)
