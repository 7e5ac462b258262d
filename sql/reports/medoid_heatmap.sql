-- One row per kind and feature that leads in some type, with a value for each type in order.
-- Dimensions rank by beta, and features within them by alpha.
select
    kind,
    dimension,
    feature,
    list(if(is_leading, alpha, null) order by cluster) as alphas,
    list(beta order by cluster) as betas
from type_influences
join pathway_types using (code)
group by kind, dimension, feature
having bool_or(is_leading)
order by kind, round(avg(beta), 9) desc, dimension, round(avg(abs(alpha)), 9) desc, feature
