-- One row per column of one of the store's tables.
select column_name, data_type
from duckdb_columns()
where database_name = 'store' and lower(table_name) = $name
