-- One row per reference space, with how many of the households still on file it flags.
select
    spaces.*,
    count(mmd.household_id) as households,
    count(*) filter (mmd.flagged) as flagged,
    count(*) filter (mmd.duration = 'long_standing') as long_standing,
    count(*) filter (mmd.duration = 'recent') as recent
from mmd_spaces as spaces
left join (
    from mmd semi join (from latest_households where not has_left) using (household_id)
) as mmd on mmd.space is not distinct from spaces.space
group by all
order by spaces.space nulls last
