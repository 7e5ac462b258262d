-- One row per area, wave after the first, and indicator: who fell in and who got out since the
-- township's wave before. Only households known in both waves count, and none in the wave in
-- which it split. Counts are of households; rates are weighted, and NULL on an empty denominator.
create or replace table return_rates (
    level varchar,
    county varchar,
    township varchar,
    village varchar,
    year integer,  -- The later of the two waves.
    indicator varchar,  -- The deprivation, or 'multidimensional' for poverty as a whole.
    at_risk integer,  -- The households that were not deprived in the wave before.
    returned integer,  -- Those of them deprived now.
    return_rate double,  -- Their share.
    return_rate_se double,  -- Its standard error.
    return_rate_low double,  -- The lower end of its 95% interval.
    return_rate_high double,  -- The upper end of its 95% interval.
    once_deprived integer,  -- The households at risk that were seen deprived in an earlier wave.
    relapsed integer,  -- Those of them deprived now.
    relapse_rate double,  -- Their share.
    relapse_rate_se double,  -- Its standard error.
    relapse_rate_low double,  -- The lower end of its 95% interval.
    relapse_rate_high double,  -- The upper end of its 95% interval.
    were_deprived integer,  -- The households that were deprived in the wave before.
    exited integer,  -- Those of them not deprived now. Leaving the file is no exit.
    exit_rate double,  -- Their share.
    exit_rate_se double,  -- Its standard error.
    exit_rate_low double,  -- The lower end of its 95% interval.
    exit_rate_high double,  -- The upper end of its 95% interval.
    returned_share double,  -- The returned as a share of all who are deprived now.
    returned_headcount double  -- The returned as a share of all households known now.
);
