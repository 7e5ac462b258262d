-- One row per listed household and fact to check, in the order in which to read them.
with listed as (from decided where decision = 'listed'),

incomes as (
    select
        *,
        if(income < poverty_line or monitoring_line is null, poverty_line, monitoring_line) as line,
        if(line = poverty_line, 'poverty_line', 'monitoring_line') as line_name,
        coalesce(income < 1.2 * line or income < 0.8 * previous_income, false) as is_worrying
    from listed
    where income is not null
),

-- Materialized, or every household's figures would be worded before the listed are picked out.
distance_reasons as materialized (
    from mmd_reasons semi join (from listed where 'distance' in sources) using (household_id, year)
),

features as (
    select household_id, position, feature, text
    from forecast_reasons
    semi join (from listed where 'forecast' in sources) using (household_id, year)

    union all
    select
        household_id,
        10 + position,
        feature,
        format(
            word(if(is_flag, 'unlike_others', 'below_others')),
            label, shown(value, is_flag), shown(reference_value, is_flag)
        )
    from distance_reasons
    join topics on topics.name = feature and topics.kind = 'feature'
    -- A reason from an earlier wave alone is not a fact to check today.
    where year in years and shown(value, is_flag) <> shown(reference_value, is_flag)
),

indicators as (
    select shortfalls.*, cause
    from shortfalls
    semi join listed using (household_id)
    join topics on topics.name = indicator and topics.kind = 'deprivation'
)

select household_id, 1 as section, dense_rank() over (order by source, rule) as position, text, cause
from signals
semi join listed using (household_id)
where rule is not null

union all
select
    household_id,
    -- An income that gives no cause for concern does not head the reasons.
    if(is_worrying, 2, 5),
    if(is_worrying, 0, 100),
    if(
        -- A check on income has given this year's figures already.
        household_id in (select household_id from signals where source = 'check' and cause = 'income'),
        format(word('earlier_income'), figure(previous_income), previous_year::varchar),
        concat(
            format(word('income'), figure(income)),
            format(word('against_line'), word(line_name), figure(line)),
            format(word('was'), figure(previous_income), previous_year::varchar)
        )
    ),
    if(is_worrying, 'income', null)
from incomes

union all
select household_id, 3, 0, format(word('state_worse'), word(previous_state), word(state)), null
from listed
where state_order(state) > state_order(previous_state)

union all
select
    household_id,
    if(is_new, 4, 6),
    0,
    format(
        word(if(is_new, 'newly_deprived', 'deprived')),
        array_to_string(list(label order by position), word('semicolon'))
    ),
    null
from indicators
group by household_id, is_new

union all
select household_id, if(is_new, 4, 6), position, null, cause from indicators

union all
select household_id, 5, min(position), arg_min(text, position), any_value(cause)
from features
left join topics on topics.name = feature and topics.kind = 'feature'
-- Income and deprivations have their own lines.
where feature not in ('income', 'deprivation_score')
group by household_id, feature
qualify row_number() over (partition by household_id order by min(position)) <= 2

union all
select household_id, 7, 0, word('looks_unstable'), null
from listed
where sources = ['looks_unstable']
