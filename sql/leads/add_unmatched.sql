insert into unmatched_list_rows
select $list, extract_id, row_number from list_matches where household_id is null
