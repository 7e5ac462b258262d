-- One row per lead that is not closed, with its household's last waves.
select shown_leads.*, trajectory
from shown_leads
left join lead_trajectories using (household_id)
where status <> 'closed'
