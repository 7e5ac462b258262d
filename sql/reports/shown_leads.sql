-- One row per lead. One whose first report was written today still shows as new, so that a second
-- run in the day neither hides that from its reader nor writes every township's folder again.
select * exclude (is_fresh) replace (
    if(is_fresh, 'new', status) as status,
    if(is_fresh, null, due_on) as due_on
)
from (select *, status = 'open' and due_on = getvariable('due_if_fresh')::date as is_fresh from leads)
