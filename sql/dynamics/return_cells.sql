-- One row per cell, wave and outcome that is worked out again.
with courses as (
    select
        *,
        if(is_followed, {'n': n, 'w': w1, 'ww': w11}, null) as mass,
        is_followed and now and not was as is_return,
        now is not null and (comparable or position > 0) as is_counted
    from outcome_pairs
    join cell_waves using (cell_id, year)
)

select
    cell_id, year, position as item,
    ratio_sums(now and not was, not was, mass) as entry,
    ratio_sums(now and once and not was, once and not was, mass) as relapse,
    ratio_sums(was and not now, was, mass) as exit,
    sum(if(is_return, w1, 0)) as returned_weight,
    sum(if(is_counted and now, w1, 0)) as deprived_weight,
    sum(if(is_counted, w1, 0)) as known_weight
from courses
group by cell_id, year, position
