-- One row per signalled household, with the id that its lead has or would get.
with last_closed as (
    from closed_leads
    qualify episode = max(episode) over (partition by household_id)
),

looked_into as (
    select household_id, rule
    from closed_leads
    join store.lead_rules using (lead_id)
    where since <= greatest(visited_on, raised_on)
),

ranked as (
    select
        signals.*,
        row_number() over (
            partition by county, township, source order by strength desc, household_id
        ) as place,
        rule is not null and looked_into.rule is null as is_new_rule
    from signals
    join standing using (household_id)
    left join looked_into using (household_id, rule)
),

pointed as (
    select
        household_id,
        first_of_each(list(source order by source_order)) as sources,
        bool_or(is_new_rule) as by_rule,
        -- Each source gets its share of the list, and sources that agree add up.
        coalesce(sum(share / place order by source), 0) as claim
    from ranked
    join lead_sources using (source)
    group by household_id
),

deprived as (
    select household_id, list(indicator order by position) as deprived
    from shortfalls
    group by household_id
),

judged as (
    select
        standing.*,
        pointed.* exclude (household_id),
        coalesce(deprived.deprived, []) as deprived,
        coalesce(last_closed.episode, 0) + 1 as episode,
        last_closed.lead_id is null or by_rule or coalesce(
            standing.income < last_closed.income - getvariable('worsening') * abs(last_closed.income)
            -- Being taken into monitoring, as the visit proposed, is no news.
            or state_order(standing.state) > greatest(
                state_order(last_closed.state), if(last_closed.result = 'proposed', 2, 1)
            )
            or not list_has_all(last_closed.deprived, deprived.deprived),
            false
        ) as may_be_listed
    from pointed
    join standing using (household_id)
    left join deprived using (household_id)
    left join last_closed using (household_id)
)

select 'L' || episode || '-' || household_id as lead_id, * from judged
