-- One row per unstable type and stable type that directly followed it.
create or replace view type_bridges (
    unstable_code,  -- The unstable process's type.
    stable_code,  -- The stable process's type.
    households,  -- Households, without those that became stable as the state's source changed.
    share  -- Their share of the unstable type's households that became stable.
) as
select code, stable_code, households, households / sum(households) over (partition by code)
from type_routes
where code like 'U%' and stable_code is not null and households > 0;
