-- One row per area of the chosen level, and type or chosen path: its share of the area's households.
select county, township, village, code, round(sum(if(path = code, share, 0)), 9) as value
from path_shares, (select unnest(getvariable('paths')) as code)
where level = getvariable('level')
group by all
having sum(households) >= getvariable('smallest_group')
union all
select county, township, village, code, share
from type_spread
where level = getvariable('level') and traced >= getvariable('smallest_group')
order by all
