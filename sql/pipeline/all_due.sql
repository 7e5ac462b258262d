-- Takes every township to be due, whatever its edition.
create or replace temp view due_townships as select distinct county, township from latest_households;
create or replace temp view due_households as from latest_households;
create or replace temp view standing_townships as from due_townships limit 0;
create or replace temp view standing_households as from due_households limit 0;
