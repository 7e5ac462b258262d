-- One row per listed household: its lead as the data now has it.
with worded as (
    select
        household_id,
        -- Every rule's finding, and as many other facts as can be taken in at a door.
        first_of_each(list(text order by section, position, text) filter (text is not null))
            [:greatest(6, count(*) filter (section = 1) + 2)] as reasons,
        first_of_each(list(cause order by section, position, cause) filter (cause is not null)) as found,
        -- Jobs are no offer to a household in which nobody can work.
        bool_or(cause = 'labour' and section <> 5) as cannot_work,
        [each for each in found if not (cannot_work and each = 'employment')] as causes
    from facts
    group by household_id
)

select
    lead_id,
    household_id,
    episode,
    year,
    county,
    township,
    village,
    if(
        never_stable or (
            mmd.flagged and mmd.duration = 'long_standing'
            -- Something that has just happened comes before an old shortfall.
            and not (newly_deprived or list_has_any(sources, ['worsened', 'list']))
        ),
        'structural',
        'return_risk'
    ) as kind,
    case
        when by_rule or has_fallen then 1
        when len(sources) > 1 then 2
        else 3
    end as priority,
    sources,
    coalesce(reasons, [word('no_single_fact')]) as reasons,
    coalesce(
        nullif(flatten([getvariable('catalogue')[cause] for cause in causes[:3]]), []),
        getvariable('catalogue')[kind]
    ) as measures,
    not by_rule as budgeted,
    income,
    state,
    deprived
from decided
left join worded using (household_id)
left join (select household_id, year, flagged, duration from mmd) as mmd using (household_id, year)
where decision = 'listed'
