-- One row per area, year, cut-off in `cutoffs` and dimension. It is computed when asked, so name
-- a level or an area.
create or replace view cutoff_dimensions (
    level,
    county,
    township,
    village,
    year,
    kind,  -- What the cut-off applies to: the weighted score, or the count of indicators.
    cutoff,  -- A household is poor at this score or count, or above.
    dimension,
    contribution  -- The dimension's share of M0 at that cut-off; NULL if nobody is poor.
) as
with patterns as (
    select
        level, county, township, village, year, deprived_bits, score, deprived_count,
        sum(weight) as w
    from deprivation_patterns
    join area_cells using (cell_id)
    join areas using (area_id)
    where score is not null
    group by level, county, township, village, year, deprived_bits, score, deprived_count
),

held as (
    select deprived_bits, dimension, sum(points * sign(bit & deprived_bits)) as points
    from (select distinct deprived_bits from deprivation_patterns), indicators
    group by deprived_bits, dimension
),

parts as (
    select
        deprived_bits, dimension,
        points / greatest(sum(points) over (partition by deprived_bits), 1) as part
    from held
),

alike as (
    select
        level, county, township, village, year, dimension, score, deprived_count,
        sum(w * score * part) as own,
        sum(w * score) as whole
    from patterns
    join parts using (deprived_bits)
    group by level, county, township, village, year, dimension, score, deprived_count
),

judged as (
    select
        *,
        reaches(case kind when 'score' then score else deprived_count end, cutoff)::integer as poor
    from alike, cutoffs
)

select
    level, county, township, village, year, kind, cutoff, dimension,
    sum(poor * own) / nullif(sum(poor * whole), 0)
from judged
group by level, county, township, village, year, kind, cutoff, dimension;
