-- One row per township's report.
create or replace table township_reports (
    county varchar,
    township varchar,
    folder varchar,  -- Where it is, under out/.
    year integer,  -- The township's latest wave.
    version varchar,  -- Changes only with its substance: its leads, or its own rates.
    households integer,  -- Households in that wave.
    new_leads integer,  -- Leads that were in no earlier report.
    open_leads integer,  -- Leads that are not closed, the new and the overdue included.
    overdue_leads integer,  -- Leads past their due day.
    content_hash varchar,  -- A digest of all that its folder shows, which is rewritten when this changes.
    list_hash varchar  -- The same for its visit sheets and workbook alone.
);
