-- The years, townships and households to work out again, and those whose results stand.
-- One that is gone is neither due nor standing.
create or replace temp macro is_changed(year) as
    year between getvariable('since') and getvariable('until');

create or replace temp view due_townships as
select county, township from townships_compared where is_due;

create or replace temp view standing_townships as
select county, township from townships_compared where not is_due;

create or replace temp view due_households as
from latest_households
where hash(county, township) in (select hash(county, township) from due_townships);

create or replace temp view standing_households as
from latest_households
where hash(county, township) in (select hash(county, township) from standing_townships);
