-- One row if the stage that writes the townships' reports has run to its end.
select stage from stages where stage = 'reports' and status = 'done'
