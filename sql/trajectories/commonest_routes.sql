-- One row per type of which enough households became stable, with the way that most took.
with totals as (
    select
        code,
        sum(households)::int as alike,
        sum(households) filter (stable_code is not null)::int as reached
    from type_routes
    group by code
)

select totals.*, households as this_way, own.name as type, route.name as route
from totals
join type_routes using (code)
join pathway_types as own using (code)
join pathway_types as route on route.code = stable_code
where reached >= $fewest
qualify row_number() over (partition by totals.code order by households desc, stable_code) = 1
