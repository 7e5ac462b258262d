-- One row per area, year and cut-off.
with alike as (
    select cell_id, year, score, deprived_count, sum(weight) as w
    from deprivation_patterns
    where score is not null
    group by all
),

-- The highest step of each kind that the households reach.
cells as (
    select cell_id, year, kind, reached, sum(w) as w, sum(w * score) as scores
    from (
        select *, floor(score * 10 + 1e-13)::integer as tenths from alike
    ) unpivot (reached for kind in (tenths as 'score', deprived_count as 'count'))
    group by all
),

places as (
    select area_id, year, kind, reached, sum(w) as w, sum(scores) as scores
    from cells
    join area_cells using (cell_id)
    group by all
),

sums as (
    select
        area_id, year, kind, cutoff,
        nullif(sum(w), 0) as everybody,
        sum(if(reached >= step, w, 0)) as poor,
        sum(if(reached >= step, scores, 0)) as scores
    from places
    join cutoffs using (kind)
    group by all
)

select
    level, county, township, village, year, kind, cutoff,
    poor / everybody as h,
    scores / nullif(poor, 0) as a,
    scores / everybody as m0
from sums
join areas using (area_id)
order by area_id, year, kind, cutoff
