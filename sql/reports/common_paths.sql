-- One row per path, for the commonest.
select path, count(*) as households, households / sum(households) over () as share
from pathways
group by path
order by households desc, path
limit $most
