-- One row per due household and changed year: its fields, its home, and the year's lines.
with years as (
    select year, sum(weighted) > 0 as is_weighted
    from flows
    group by year
)

select
    renamed_rows.* replace (
        homes.county as county,
        homes.township as township,
        homes.village as village,
        case
            when not years.is_weighted then 1
            when renamed_rows.weight >= 0 then renamed_rows.weight
        end as weight
    ),
    renamed_rows.township as recorded_township,
    renamed_rows.village as recorded_village,
    lines.poverty_line,
    lines.monitoring_line
from renamed_rows
join due_households as homes on homes.household_id = renamed_rows.household_id
join years on years.year = renamed_rows.year
join lines on lines.year = renamed_rows.year
where is_changed(renamed_rows.year)
