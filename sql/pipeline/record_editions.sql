-- Replaces the stage's editions. They are forgotten again unless the stage ends well.
delete from year_editions where stage = getvariable('stage');
insert into year_editions select getvariable('stage'), year, edition from years_now order by year;

delete from township_editions where stage = getvariable('stage');
insert into township_editions
select getvariable('stage'), county, township, edition from townships_compared order by all;
