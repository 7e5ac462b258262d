-- One row per township: its latest wave, and a digest of all that its forecasts rest on.
with digests as (
    select
        hash(latest.county, latest.township) as place,
        bit_xor(hash(household_id, has_left, seen.year, row_hash, is_case, score, grade))
            as inputs_hash
    from due_households as latest
    join observations as seen using (household_id)
    group by all
    union all
    select hash(county, township) as place, inputs_hash
    from expected_cases
    where hash(county, township) in (select hash(county, township) from standing_townships)
)

select hash(county, township) as place, county, township, year, inputs_hash
from waves
left join digests on digests.place = hash(county, township)
where is_latest
