-- A random number that a household's id alone decides.
create or replace temp macro household_draw(household_id) as md5_number_lower(household_id)
