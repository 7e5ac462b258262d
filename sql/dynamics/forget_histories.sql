-- The areas that lie within a standing township.
create temp view standing_areas as
from areas
where level in ('township', 'village')
    and hash(county, township) in (select hash(county, township) from standing_townships);

-- The same as a list by area's number, which DuckDB can apply before it adds cells up.
set variable area_stands = (
    select list(area_id in (select area_id from standing_areas) order by area_id) from areas
);

-- These rest on a household's whole past, so every later year changes too.
delete from return_rates
where year >= getvariable('since') and (
    is_changed(year)
    or hash(level, county, township) not in (select hash(level, county, township) from standing_areas)
);
delete from chronic_poverty where year >= getvariable('since');

-- In those years, the sums of the other townships' cells stand.
create temp view standing_cells as
select cell_id
from sample_cells
where hash(county, township) in (select hash(county, township) from standing_townships);

delete from return_cells
where year >= getvariable('since') and (is_changed(year) or cell_id not in (from standing_cells));
delete from chronic_cells
where year >= getvariable('since') and (is_changed(year) or cell_id not in (from standing_cells));

-- A spell is known only by what follows it, so this also reaches back.
delete from spell_lengths where year >= getvariable('resumed');

-- One row per household, due or gone, with a spell that may now end otherwise.
create temp table reopened as
select distinct household_id
from spells
anti join standing_households using (household_id)
where end_year >= getvariable('resumed');

delete from spells where household_id in (from reopened);
