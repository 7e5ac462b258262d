-- One row per run that published something. Idle runs leave no row.
create or replace table runs (
    run_id integer,  -- The run's number, counting from 1.
    started_at timestamp,  -- When it began, by the server's clock.
    finished_at timestamp,  -- When it published.
    ok boolean,  -- Whether it came that far with nothing that needs a person.
    stages varchar[],  -- The stages that it ran.
    problems varchar[]  -- The kinds of problem that it met.
);
