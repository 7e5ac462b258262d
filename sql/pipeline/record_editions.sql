-- Replaces the stage's editions. They are forgotten again unless the stage ends well.
delete from year_editions where stage = getvariable('stage');
insert into year_editions select getvariable('stage'), year, edition from editions_now order by year;
