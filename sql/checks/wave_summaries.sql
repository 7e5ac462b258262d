-- One row per due township, changed wave and feature.
with values_of_features as (
    select county, township, year, columns(getvariable('features'))::double
    from households
    where is_changed(year)
        and hash(county, township) in (select hash(county, township) from due_townships)
),

moments as (
    select
        county, township, year,
        struct_pack(
            known := count(columns(getvariable('features'))),
            mean := avg(columns(getvariable('features'))),
            square := avg(columns(getvariable('features')) * columns(getvariable('features')))
        ) as '\0'
    from values_of_features
    group by county, township, year
)

select
    county, township, year, feature, moment.known, moment.mean,
    case when moment.known > 0 then greatest(moment.square - pow(moment.mean, 2), 0) end as variance
from (
    unpivot moments on columns(* exclude (county, township, year)) into name feature value moment
)
order by county, township, year, feature
