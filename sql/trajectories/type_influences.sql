-- One row per type and feature: the medoid's coefficients.
with coefficients as (
    select
        upper(kind[1]) || cluster as code,
        unnest(medoids.features) as feature,
        unnest(alphas) as alpha,
        unnest(leads) as is_leading
    from medoids
)

select coefficients.*, dimension, sum(abs(alpha)) over (partition by code, dimension) as beta
from coefficients
join features using (feature)
order by code, beta desc, abs(alpha) desc, feature
