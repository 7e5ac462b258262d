-- One row per table, view and macro of the current database, with its columns and comments.
with columns as (
    select
        table_name as name,
        list({'name': column_name, 'type': data_type, 'comment': comment} order by column_index)
            as columns
    from duckdb_columns()
    where database_name = current_database() and not internal
    group by table_name
),

relations as (
    select database_name, internal, table_name as name, 'table' as kind, comment
    from duckdb_tables()
    union all by name
    select database_name, internal, view_name as name, 'view' as kind, comment
    from duckdb_views()
    union all by name
    select database_name, internal, function_name as name, 'macro' as kind, comment, parameters
    from duckdb_functions()
)

select name, kind, comment, parameters, columns
from relations
left join columns using (name)
where database_name = current_database() and not internal
