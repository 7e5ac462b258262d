-- One row per file that was accepted or refused.
create table store.extracts (
    extract_id integer primary key,
    batch integer not null,  -- Files taken in one run share it.
    origin varchar not null,  -- The path under inbox/.
    file_name varchar not null,
    sha256 varchar,
    replaces boolean not null,  -- It came through inbox/replace/.
    taken_at timestamp not null,
    in_inbox boolean not null,  -- Stored, but not yet known to be gone from the inbox.
    withdrawn_at timestamp,
    refusal varchar,
    kind varchar,
    years integer[],
    households bigint,
    people bigint,
    rows_read bigint,
    rows_lost bigint,
    cells_not_understood bigint
);

-- One row per sheet whose rows are stored.
create table store.sheets (
    sheet_id integer not null,
    extract_id integer not null,
    kind varchar not null,
    list_name varchar not null,
    fields varchar[] not null,  -- Those that it has a column for.
    reading varchar not null  -- A digest of the settings that it was read by.
);
create sequence store.sheet_ids;

-- One row per row of an extract, superseded or not. Each declared field adds a column.
-- Where several rows make up one in force, that one is added here as sheet 0.
create table store.sheet_rows (
    _sheet integer,
    _row integer,
    _batch integer,
    _layout varchar,  -- person or household
    _in_force boolean default true,
    _merged boolean default false,  -- In force as part of a row of sheet 0.
    _rolled_up boolean default false,  -- A household sheet's row that household_facts stands for.
    household_id varchar,
    year integer
);

-- One row per household and year with members in force. Each household-level field adds a column.
create table store.household_facts (household_id varchar, year integer);

-- One row per household, year and sheet whose rows are held back.
create table store.conflicts (
    household_id varchar,
    year integer,
    sheet_id integer,
    cause varchar,
    fields varchar[],
    row_numbers integer[],
    corrected boolean  -- A later batch has given the household's rows again.
);
