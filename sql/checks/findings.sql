-- One row per check, household and year: the settings' checks, then the built-in ones.
with facts as (
    select kind as check_id, household_id, year, earlier_household_id as other_household_id
    from household_links
    union all by name
    select kind as check_id, * exclude (kind) from identity_faults
    union all by name
    select 'conflicting_rows' as check_id, household_id, year from held_households
),

-- A township's pages quote these messages, so they name no household of another township.
built_in as (
    select
        facts.* exclude (fields), home.county, home.township, home.village,
        case
            when fields is not null then replace(wording.message, '{columns}', array_to_string(
                [getvariable('headers')[list_position(getvariable('fields'), f)] for f in fields],
                getvariable('comma')
            ))
            when other_household_id is null then wording.message
            when (other.county, other.township) is not distinct from (home.county, home.township)
                then replace(wording.naming_other, '{other}', other_household_id)
            else wording.other_elsewhere
        end as message
    from facts
    join built_in_wording as wording using (check_id)
    left join latest_households as home on home.household_id = facts.household_id
    left join latest_households as other on other.household_id = facts.other_household_id
),

found as (
    from declared_findings
    union all by name
    from standing_findings
    union all by name
    from built_in
)

-- A household whose every row is held back belongs to no township yet.
select found.*, found.year >= coalesce(waves.year, 0) as is_latest
from found
left join waves
    on waves.is_latest
    and waves.county is not distinct from found.county
    and waves.township is not distinct from found.township
order by found.year, household_id, check_id
