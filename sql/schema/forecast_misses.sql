-- One row per township and per value of each declared group: the cases that the high band missed,
-- over the origins in forecast_hits.
create or replace table forecast_misses (
    grouped_by varchar,  -- township, or a name under forecast.groups.
    value varchar,  -- The township (county/township), or the group's value; NULL for unknown.
    eligible integer,  -- Forecasts checked: a household counts once at each origin.
    listed integer,  -- Those in the high band.
    cases integer,  -- Those that became cases.
    missed integer,  -- The cases outside the high band.
    miss_rate double,  -- missed over cases.
    low double,  -- The low end of its 95% interval.
    high double  -- The high end.
);
