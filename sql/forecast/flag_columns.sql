-- One row per column of `households` that holds yes or no.
select column_name as name from (describe households) where column_type = 'BOOLEAN'
