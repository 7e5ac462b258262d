-- One row per area and year: the Alkire-Foster measures at the settings' cut-off k. Counts are of
-- households; rates are weighted, and are shares of people if the settings say so.
create or replace table poverty_measures (
    level varchar,
    county varchar,
    township varchar,
    village varchar,
    year integer,
    households integer,  -- The households measured.
    left_out integer,  -- Those left out because an indicator or their weight is unknown.
    poor_households integer,  -- The measured households whose score is at or above k.
    population double,  -- The measured households' weights added up.
    h double,  -- The headcount ratio: the share who are poor.
    a double,  -- The intensity: the mean score of the poor; NULL if there are none.
    m0 double,  -- The adjusted headcount ratio, or MPI: H times A.
    h_se double,  -- H's linearised standard error; NULL with fewer than two sampling units.
    a_se double,  -- A's standard error.
    m0_se double,  -- M0's standard error.
    h_low double,  -- The lower end of H's 95% interval.
    h_high double,  -- The upper end of H's 95% interval.
    a_low double,  -- The lower end of A's 95% interval.
    a_high double,  -- The upper end of A's 95% interval.
    m0_low double,  -- The lower end of M0's 95% interval.
    m0_high double,  -- The upper end of M0's 95% interval.
    vulnerable double,  -- The share who are not poor, but score at least three fifths of k.
    vulnerable_se double,  -- The standard error of `vulnerable`.
    severe double,  -- The share who score at least one and a half times k, or 1.
    severe_se double  -- The standard error of `severe`.
);
