-- Notes what was found in a file.
update store.extracts
set kind = $kind, years = $years, households = $households, people = $people,
    rows_read = $rows_read, rows_lost = $rows_lost, cells_not_understood = $cells_not_understood
where extract_id = $extract_id
