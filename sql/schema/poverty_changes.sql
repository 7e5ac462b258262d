-- One row per area, wave after the first, and measure: its change since the wave before. Each
-- township that has the wave is set against its own previous one, so a late township is on
-- neither side. H, A and M0 leave out townships whose indicators changed, and are NULL if all did.
create or replace table poverty_changes (
    level varchar,
    county varchar,
    township varchar,
    village varchar,
    year integer,  -- The later of the two waves.
    previous_year integer,  -- The earlier one; NULL if that differs between the area's townships.
    measure varchar,  -- One of h, a, m0 and deprivation_rate.
    indicator varchar,  -- Whose deprivation rate, among all for whom it is known; else NULL.
    households_in_both integer,  -- The households known in both waves.
    before double,  -- The measure in the earlier wave.
    after double,  -- The measure in the later wave.
    change double,  -- After less before.
    change_se double,  -- Its standard error, allowing for the households that are in both waves.
    change_low double,  -- The lower end of its 95% interval.
    change_high double,  -- The upper end of its 95% interval.
    p_value double,  -- Of the two-sided normal test of no change; NULL if nothing varies.
    relative_change double,  -- The change over `before`.
    annual_change double,  -- The change per year.
    annual_relative_change double  -- The compound rate of change per year.
);
