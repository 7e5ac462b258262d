-- One row per file that was taken from the inbox or refused.
create or replace table extracts (
    extract_id integer,  -- The file's number, which its receipt bears and `withdraw` takes.
    file_name varchar,  -- Its name.
    inbox_path varchar,  -- Where it lay under inbox/.
    kind varchar,  -- extract, list (from a department) or visits; NULL if it was refused.
    batch integer,  -- Files taken in one run share a batch.
    taken_at timestamp,  -- When, by the server's clock.
    replaces boolean,  -- Whether it came through inbox/replace/.
    status varchar,  -- in_force (at least in part), superseded, held, withdrawn or rejected.
    cause varchar,  -- Why it was refused.
    years integer[],  -- The years that it holds.
    households bigint,  -- Its households, counted once in each year.
    people bigint,  -- Its rows of people; 0 for a household sheet.
    rows_read bigint,  -- Its data rows.
    rows_lost bigint,  -- Rows skipped that may have held a household. The receipt lists them.
    cells_not_understood bigint,  -- Cells taken as unknown. The receipt lists them.
    households_held bigint,  -- Its households held back for conflicting rows, until corrected.
    sha256 varchar  -- The digest of its bytes. Its folder in archive/ is the first 16 digits.
);
