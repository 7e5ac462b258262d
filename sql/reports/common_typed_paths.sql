-- One row per typed path with a process on it, for the commonest.
select typed_path, count(*) as households, households / sum(households) over () as share
from pathways
group by typed_path
qualify contains(typed_path, '-')
order by households desc, typed_path
limit $most
