-- One row per due household and thing that points to it. Rules have a `rule` and their own words;
-- the other sources have a `strength`, by which each township's candidates are ranked.
with due as (
    from standing where hash(county, township) in (select hash(county, township) from due_townships)
)

select
    household_id,
    'check' as source,
    'check:' || check_id as rule,
    null::double as strength,
    findings.message as text,
    checks.cause
from findings
join checks using (check_id)
semi join due using (household_id, year)
where checks.lead

union all
select household_id, 'list', rule, null, arg_min(text, taken_at), any_value(cause)
from list_signals
semi join due using (household_id)
group by household_id, rule

union all
select household_id, 'forecast', null, -rank, null, null
from forecasts
semi join due using (household_id, year)
where band = 'high'

union all
select
    household_id,
    'worsened',
    null,
    -- The worst off first: by state, then by income against the line, else by score.
    10 * coalesce(state_order(state), 1) + coalesce(-atan(income_over_line), score, 0),
    null,
    null
from due
-- What is left of a household that split is no new case.
anti join household_links as link
    on link.earlier_household_id = due.household_id and link.year = due.year
where state_order(state) > state_order(previous_state)
    or grade_order(grade) > grade_order(previous_grade)

union all
select household_id, 'distance', null, adverse_distance / nullif(threshold, 0), null, null
from mmd
semi join due using (household_id, year)
where flagged

union all
select household_id, 'looks_unstable', null, -p_stable, null, null
from states
semi join due using (household_id, year)
where looks_unstable
