-- One row per household with an open lead, with its contact details in the lead's wave.
from contacts
semi join (from leads where status <> 'closed') using (household_id, year)
