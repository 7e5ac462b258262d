-- One row per township report, with the entry of [mail.townships] that names it, if one does.
-- A name that two counties share names neither.
with entries as (
    select unnest(
        getvariable('entries')::struct(entry varchar, recipients varchar[])[], max_depth := 2
    )
),

named as (
    select
        *,
        coalesce(township, '-') as short_name,
        concat_ws('/', county, short_name) as full_name,
        count(*) over (partition by township) > 1 as is_shared
    from township_reports
)

select
    named.*,
    if(is_shared, full_name, short_name) as name,
    coalesce(by_full.entry, by_short.entry) as entry,
    coalesce(by_full.recipients, by_short.recipients, []) as recipients
from named
left join entries as by_full on by_full.entry = full_name
left join entries as by_short on by_short.entry = short_name and not is_shared
