-- One row per row of a department's list that raises a lead.
create temp table list_signals (
    household_id varchar, rule varchar, taken_at timestamp, text varchar, cause varchar
)
