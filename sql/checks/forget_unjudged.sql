-- Removes the counts of the townships that are checked again, or gone.
delete from unjudged
where hash(county, township) not in (select hash(county, township) from standing_townships)
