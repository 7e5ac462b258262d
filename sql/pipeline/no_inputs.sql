-- One row per digest of something that a stage's results depend on, besides the stages before it.
create or replace temp table stage_inputs (
    part ubigint,
    year integer,  -- NULL if it bears on no one year.
    is_local boolean default false,  -- Whether it bears on this township alone.
    county varchar,
    township varchar
)
