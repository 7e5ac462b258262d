-- One row per changed household and wave: the recorded state, else the model's, else the rule's.
with given_what_is_known as (
    select
        position,
        not_poor,
        if(not_poor, p_unstable + p_stable, 1) as possible,
        if(not_poor, 0, p_poor) as poor,
        p_unstable / possible as unstable,
        p_stable / possible as stable,
        p_stable_unadjusted
    from changed_rows
    join probabilities using (position)
    where possible > 0
),

modelled as (
    select *, case greatest(poor, unstable, stable)
        when poor then 'poor'
        when unstable then 'unstable'
        else 'stable'
    end as state
    from given_what_is_known
)

select
    household_id,
    year,
    coalesce(recorded_state, if(getvariable('model_fills'), modelled.state, rule_state)) as state,
    case
        when recorded_state is not null then 'recorded'
        when getvariable('model_fills') then if(modelled.state is null, null, 'model')
        when rule_state is not null then 'rule'
    end as source,
    poor as p_poor,
    unstable as p_unstable,
    stable as p_stable,
    coalesce(
        getvariable('knows_stable')
        and recorded_state = 'stable'
        -- An adjustment would learn from a wave that records exits too freely, and excuse them.
        and least(stable, p_stable_unadjusted) < getvariable('looks_unstable_below'),
        false
    ) as looks_unstable,
    input_hash
from changed_rows
left join modelled using (position)
