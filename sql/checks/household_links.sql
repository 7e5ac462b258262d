-- One row per household of which at least half the first members were last seen in one other.
with sightings as (
    select household_id, year from households
    union all
    select household_id, year from held_households
),

spans as (
    select household_id, min(year) as first_year, max(year) as last_year
    from sightings
    group by household_id
),

founders as materialized (
    select household_id, year, person_key, count(*) over (partition by household_id) as founders
    from person_keys
    join spans using (household_id)
    where year = first_year and year > (select min(year) from waves) and person_key is not null
),

-- A key that stands twice in a year may be two people, so it links nobody.
traceable as materialized (
    from person_keys
    semi join founders using (person_key)
    anti join repeated_keys using (year, person_key)
),

origins as (
    select
        founders.household_id, founders.year, founders.founders, founders.person_key,
        max(earlier.year) as earlier_year,
        arg_max(earlier.household_id, earlier.year) as earlier_household_id
    from founders
    anti join repeated_keys using (year, person_key)
    join traceable as earlier
        on earlier.person_key = founders.person_key and earlier.year < founders.year
    group by all
),

links as materialized (
    select household_id, year, earlier_household_id, max(earlier_year) as earlier_year,
        count(*) as members
    from origins
    group by household_id, year, earlier_household_id, founders
    having 2 * members >= founders
    qualify row_number() over (
        partition by household_id order by members desc, earlier_household_id
    ) = 1
),

earlier_sizes as (
    select
        household_id as earlier_household_id, year as earlier_year,
        count(person_key) as earlier_members
    from person_keys
    where household_id in (select earlier_household_id from links)
    group by all
)

select
    links.household_id, links.year, earlier_household_id, members,
    case
        when spans.last_year < links.year
            and 2 * members >= earlier_members
            and count(*) over (partition by earlier_household_id, links.year) = 1
            then 'renumbered'
        else 'split'
    end as kind
from links
join earlier_sizes using (earlier_household_id, earlier_year)
join spans on spans.household_id = earlier_household_id
order by links.household_id
