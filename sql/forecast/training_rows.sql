-- One row per origin and pair that its model learns from: pairs complete by that origin only.
-- Past the limit they are sampled by wave and outcome, which keeps the rare new cases.
with strata as (
    select
        next_year,
        is_case,
        next_case,
        count(*) as size,
        case when is_case then 1 when next_case then 2 else 4 end as claim
    from pairs
    group by next_year, is_case, next_case
),

chances as (
    select
        origin,
        strata.*,
        if(
            sum(size) over same_origin <= getvariable('training_rows'),
            1,
            getvariable('training_rows') * claim / sum(claim) over same_origin / size
        ) as chance
    from origins
    join strata on next_year <= origin
    window same_origin as (partition by origin)
)

select
    origin,
    pairs.*,
    size / count(*) over (partition by origin, next_year, is_case, next_case) as weight
from pairs
join chances using (next_year, is_case, next_case)
where draw < chance
