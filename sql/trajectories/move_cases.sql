-- Gives cases their new types. A path with no hash is out of date, and is traced again.
create or replace temp table moved as
select household_id, step, sorted_cases.cluster
from sorted_cases
join influences using (household_id, step)
where sorted_cases.cluster is distinct from influences.cluster;

update influences set cluster = moved.cluster
from moved
where moved.household_id = influences.household_id and moved.step = influences.step;

update pathways set input_hash = null where household_id in (select household_id from moved);
