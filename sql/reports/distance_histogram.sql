-- One row per reference space, group and band of adverse distance: the group's share in the band.
-- The last band also holds the farthest twentieth of the abnormal group, and all beyond.
with grouped as (
    select space, is_reference, adverse_distance, threshold
    from mmd
    semi join (from latest_households where not has_left) using (household_id)
    where is_reference is not null and adverse_distance is not null
),
widths as (
    select
        space,
        greatest(
            quantile_disc(adverse_distance, 0.95) filter (not is_reference), 1.5 * max(threshold), 1
        ) / 24 as width
    from grouped
    group by space
),
counts as (
    select grouped.space, is_reference, least(floor(adverse_distance / width), 24) as band, count(*) as households
    from grouped
    join widths on widths.space is not distinct from grouped.space
    group by all
)
select
    widths.space,
    groups.is_reference,
    bands.band * width as distance,
    coalesce(households, 0) / sum(households) over (partition by widths.space, groups.is_reference) as share
from widths
cross join (values (true), (false)) as groups (is_reference)
cross join range(25) as bands (band)
left join counts
    on counts.space is not distinct from widths.space
    and counts.is_reference = groups.is_reference
    and counts.band = bands.band
order by bands.band
