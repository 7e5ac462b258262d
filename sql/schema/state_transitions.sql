-- The state transition matrix: one row per area, wave and pair of states that occurs, for
-- households seen in this wave and the one before. A change between sources may be an artefact,
-- so pairs of years with different sources are counted apart.
create or replace table state_transitions (
    level varchar,
    county varchar,
    township varchar,
    village varchar,
    year integer,  -- The later wave.
    from_state varchar,  -- The state in the wave before.
    to_state varchar,  -- The state in this wave.
    households integer,  -- Households whose two states have the same source.
    share double,  -- Their weighted share of such households that were in from_state.
    across_sources integer  -- Households whose two states have different sources.
);
