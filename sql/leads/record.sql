-- Brings the due townships' ledger up to date. Closed leads stay as the visit found them.
create temp table recorded as
select
    current_leads.*,
    -- A lead that lapsed and is raised in a later wave starts afresh.
    if(known.listed or known.year = current_leads.year, known.raised_on, getvariable('today')) as raised_on,
    if(known.listed or known.year = current_leads.year, known.reported_on, null) as reported_on,
    true as listed
from current_leads
left join store.leads as known using (lead_id);

update store.leads set listed = false
where listed
    and lead_id not in (select lead_id from recorded)
    and hash(county, township) not in (select hash(county, township) from standing_townships);

delete from store.leads where lead_id in (select lead_id from recorded);

insert into store.leads by name from recorded;

insert into store.lead_rules
select distinct lead_id, rule, getvariable('today')
from signals
join recorded using (household_id)
anti join store.lead_rules using (lead_id, rule)
where rule is not null;
