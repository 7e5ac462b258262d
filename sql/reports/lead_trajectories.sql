-- One row per household with an open lead: its last six waves, as income against the line, or
-- without incomes as its deprivation score.
with listed as (select household_id from leads where status <> 'closed'),

recent as (
    select
        household_id,
        list_reverse(max({'year': year, 'income': income, 'line': monitoring_line, 'score': scores.score}, 6))
            as seen
    from (from households semi join listed using (household_id)) as households
    left join (from scores semi join listed using (household_id)) as scores
        using (household_id, year)
    group by household_id
),

lined_up as (
    select
        household_id,
        list_count([wave.income for wave in seen]) > 0 as by_income,
        [wave.year for wave in seen] as years,
        [if(by_income, wave.income, wave.score) for wave in seen] as "values",
        [wave.line for wave in seen] as line
    from recent
    where list_count([coalesce(wave.income, wave.score) for wave in seen]) > 1
)

select household_id, lined_up as trajectory
from lined_up
