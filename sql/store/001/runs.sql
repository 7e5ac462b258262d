-- One row per run that published something.
create table store.runs (
    run_id integer primary key,
    started_at timestamp not null,
    finished_at timestamp not null,
    ok boolean not null,
    stages varchar[] not null,
    problems varchar[] not null
);
