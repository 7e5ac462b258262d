-- One row per area, wave, and move between risk grades that some household made since the wave
-- before. Waves with different indicators are not compared.
create or replace table grade_transitions (
    level varchar,
    county varchar,
    township varchar,
    village varchar,
    year integer,  -- The later of the two waves.
    from_grade varchar,  -- The grade in the wave before.
    to_grade varchar,  -- The grade now.
    households integer,  -- The households that made this move.
    share double  -- Their weighted share of all that had `from_grade`.
);
