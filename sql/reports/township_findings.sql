-- One row per township and check that found something in its latest wave and raises no lead.
select
    findings.county,
    findings.township,
    checks.label,
    checks.instruction,
    count(distinct household_id) as households,
    list(distinct household_id order by household_id)[:8] as examples
from findings
join checks using (check_id)
where is_latest and not checks.lead and checks.category <> 'continuity' and household_id is not null
group by all
order by households desc, checks.label
