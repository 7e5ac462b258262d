-- One row per row of a department's list that matches no current household.
create or replace table unmatched_list_rows (
    list varchar,  -- The list's name in the settings.
    extract_id varchar,  -- The file, as in extracts.
    row_number integer  -- The row in that file.
);
