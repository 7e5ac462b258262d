-- One row: where the household is, and what each stage makes of it.
select
    latest_households.*,
    pathways.path,
    pathways.typed_path,
    household_outlook.text as outlook,
    forecasts.rank,
    forecasts.probability,
    forecasts.band,
    (select count(*) from forecasts) as ranked,
    mmd.flagged,
    mmd.duration,
    lead_decisions.decision,
    lead_decisions.sources,
    (
        select list(message order by check_id)
        from findings
        where household_id = $household and findings.year = latest_households.year
    ) as findings,
    (select list(text order by position) from forecast_reasons where household_id = $household)
        as forecast_reasons
from latest_households
left join pathways using (household_id)
left join household_outlook using (household_id)
left join forecasts using (household_id)
left join mmd using (household_id)
left join lead_decisions using (household_id)
where household_id = $household
