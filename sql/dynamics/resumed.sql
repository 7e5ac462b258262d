-- The first year whose households are read one by one: the last wave before the change, in any
-- township that changed or has a wave since. Its spells may now end otherwise.
set variable resumed = (
    with last_standing as (
        select max(year) filter (year < getvariable('since')) as year
        from waves
        group by county, township
        having max(waves.year) >= getvariable('since')
            or hash(county, township) in (select hash(county, township) from due_townships)
    )

    select coalesce(min(year), getvariable('since')) from last_standing
)
