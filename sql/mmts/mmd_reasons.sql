-- One row per flagged household and each of its five weightiest shortfalls.
with reasons as (
    select
        place,
        household_id,
        feature,
        max(share) as share,
        list_sort(list(year)) as years,
        max(year) as cited_year,
        arg_max(reference_mean, year) as reference_mean
    from mmd_shortfalls
    join mmd_window using (place, lag)
    group by all
),
ranked as (
    select *, row_number() over (partition by place order by share desc, feature) as position
    from reasons
    qualify position = 1 or (position <= 5 and share >= 0.05)
),
cited_rows as (
    select
        household_id,
        year,
        poverty_line as "#line",
        columns(lambda name: name in getvariable('mmd_features'))::double
    from households
    where (household_id, year) in (select household_id, cited_year from ranked)
),
recorded as (
    unpivot cited_rows on * exclude (household_id, year, "#line") into name "#feature" value "#value"
)
select
    ranked.household_id,
    latest.year,
    ranked.position,
    ranked.feature,
    recorded."#value" as value,
    ranked.reference_mean * if(features.money, recorded."#line", 1) as reference_value,
    ranked.years,
    ranked.share
from ranked
join mmd_households as latest using (place)
join features using (feature)
join recorded
    on recorded.household_id = ranked.household_id
    and recorded.year = ranked.cited_year
    and recorded."#feature" = ranked.feature
order by ranked.place, ranked.position
