-- An area's names may be NULL, where the data has no such column.
create or replace temp macro same_township(one, other) as
    one.county is not distinct from other.county and one.township is not distinct from other.township;
