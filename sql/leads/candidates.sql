-- One row per signalled household, with the id that its lead has or would get.
with visited_rules as (
    select lead_id, household_id, year, rule
    from closed_leads
    join store.lead_rules using (lead_id)
    where since <= greatest(visited_on, raised_on)
),

-- A check that has passed in some wave since the visit is a new reason when it fails again.
put_right as (
    select lead_id, rule
    from visited_rules
    join households as later using (household_id)
    anti join findings
        on findings.household_id = later.household_id
        and findings.year = later.year
        and 'check:' || findings.check_id = rule
    where later.year > visited_rules.year and rule like 'check:%'
),

looked_into as (
    select distinct household_id, rule from visited_rules anti join put_right using (lead_id, rule)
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
        bool_or(is_new_rule) as has_new_rule,
        -- Each source gets its share of the list, and sources that agree add up.
        coalesce(sum(share / place order by source), 0) as claim
    from ranked
    join lead_sources using (source)
    group by household_id
),

deprived as (
    select
        household_id,
        list(indicator order by position) as deprived,
        bool_or(is_new) as newly_deprived
    from shortfalls
    group by household_id
),

judged as (
    select
        standing.*,
        pointed.* exclude (household_id),
        coalesce(deprived.deprived, []) as deprived,
        coalesce(deprived.newly_deprived, false) as newly_deprived,
        coalesce(state = 'poor' and previous_state <> 'poor', false) as has_fallen,
        coalesce(dismissals.episode, 0) + 1 as episode,
        dismissals.episode is null or has_new_rule or coalesce(
            standing.income < dismissals.income - getvariable('worsening') * abs(dismissals.income)
            or state_order(standing.state) > known_state
            or not list_has_all(known_deprivations, deprived.deprived),
            false
        ) as may_be_listed,
        has_new_rule or (may_be_listed and 'check' in sources) as by_rule
    from pointed
    join standing using (household_id)
    left join deprived using (household_id)
    left join dismissals using (household_id)
)

select 'L' || episode || '-' || household_id as lead_id, * from judged
