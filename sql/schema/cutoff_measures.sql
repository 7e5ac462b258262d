-- One row per area, year and cut-off in `cutoffs`. It is computed when asked, so name a level or
-- an area. For standard errors, use `poverty_at`.
create or replace view cutoff_measures (
    level,
    county,
    township,
    village,
    year,
    kind,  -- What the cut-off applies to: the weighted score, or the count of indicators.
    cutoff,  -- A household is poor at this score or count, or above.
    h,  -- The share who are poor.
    a,  -- Their mean weighted score; NULL if there are none.
    m0  -- H times A.
) as
with alike as (
    select level, county, township, village, year, score, deprived_count, sum(weight) as w
    from deprivation_patterns
    join area_cells using (cell_id)
    join areas using (area_id)
    where score is not null
    group by level, county, township, village, year, score, deprived_count
),

judged as (
    select
        *,
        reaches(case kind when 'score' then score else deprived_count end, cutoff)::integer as poor
    from alike, cutoffs
)

select
    level, county, township, village, year, kind, cutoff,
    sum(w * poor) / nullif(sum(w), 0),
    sum(w * poor * score) / nullif(sum(w * poor), 0),
    sum(w * poor * score) / nullif(sum(w), 0)
from judged
group by level, county, township, village, year, kind, cutoff;
