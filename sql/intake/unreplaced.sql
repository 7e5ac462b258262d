-- One row per offered row that no file from inbox/replace/ has done away with.
with whereabouts as (
    select
        household_id,
        batches.batch,
        arg_max(county, (_batch, county)) as county,
        arg_max(township, (_batch, township)) as township
    from offered
    join (select distinct batch from replaced_townships) as batches on _batch < batches.batch
    group by all
),

-- A household of a replaced township that the batch lacks goes, members and all.
dropped as (
    select household_id, max(whereabouts.batch) as batch
    from whereabouts
    join replaced_townships as replaced
        on replaced.batch = whereabouts.batch
        and replaced.township is not distinct from whereabouts.township
        and coalesce(replaced.county = whereabouts.county, true)
    where (household_id, whereabouts.batch) not in (select household_id, _batch from offered)
    group by household_id
),

renewed as (
    select household_id, _layout, max(_batch) as batch from offered where replaces group by all
)

select offered.*
from offered
left join dropped using (household_id)
left join renewed using (household_id, _layout)
where _batch >= coalesce(greatest(dropped.batch, renewed.batch), 0)
