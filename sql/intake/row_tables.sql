-- One row per table of the store that holds sheets' rows.
select table_name from duckdb_columns() where database_name = 'store' and column_name = '_sheet'
