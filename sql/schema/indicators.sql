-- One row per indicator of multidimensional poverty.
create or replace table indicators (
    indicator varchar,
    position integer,  -- Its place in the settings, from 1.
    dimension varchar,
    weight double,  -- Its share of the score where every indicator is measured.
    label varchar,  -- Its name in reports.
    condition varchar,  -- The SQL under which a household is deprived.
    points bigint,  -- Its weight as a whole number, from which scores are summed exactly.
    bit bigint  -- Its bit in the patterns of `deprivation_patterns`.
);
