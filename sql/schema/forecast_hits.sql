-- One row per township and backtest origin: how that wave's high band would have done.
-- In a large workspace only each township's last origin is here.
create or replace table forecast_hits (
    county varchar,
    township varchar,
    year integer,  -- The origin: the wave that the forecast was made from.
    eligible integer,  -- Households that were not cases then, and were seen at the next wave.
    listed integer,  -- Those in the high band.
    cases integer,  -- Those that were cases at the next wave.
    caught integer,  -- The cases that were in the high band.
    miss_rate double  -- The share of cases that were not.
);
