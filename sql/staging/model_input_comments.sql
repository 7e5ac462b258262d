-- One row: the comments of `model_inputs`, which replacing the view would lose.
select any_value(views.comment) as view, map(list(column_name), list(columns.comment)) as columns
from duckdb_views() as views
join duckdb_columns() as columns on columns.table_oid = views.view_oid
where view_name = 'model_inputs' and views.database_name = current_database()
