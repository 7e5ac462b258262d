-- One row per area, wave in which a household there returned to multidimensional poverty, and
-- indicator: what the returners lack, and what they newly fell into.
create or replace table returner_indicators (
    level varchar,
    county varchar,
    township varchar,
    village varchar,
    year integer,
    indicator varchar,
    dimension varchar,
    returned integer,  -- The households that returned.
    deprived integer,  -- Those of them deprived in this indicator now.
    newly_deprived integer,  -- Those of them deprived in it now, and not in the wave before.
    newly_deprived_share double,  -- The newly deprived as a weighted share of the returners.
    contribution double  -- The indicator's share of the returners' M0.
);
