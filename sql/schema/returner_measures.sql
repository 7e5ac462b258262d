-- One row per area and wave after the first: the Alkire-Foster measures, counting as poor only
-- those who returned to multidimensional poverty since the wave before.
create or replace table returner_measures (
    level varchar,
    county varchar,
    township varchar,
    village varchar,
    year integer,
    returned integer,  -- The households that returned.
    returned_share double,  -- Their share of all who are poor now.
    h double,  -- Their share of all measured households: `returned_share` times the area's H.
    a double,  -- Their mean score; NULL if there are none.
    m0 double  -- H times A: the part of the area's M0 that is theirs.
);
