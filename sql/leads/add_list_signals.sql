-- The same person with the same values on next month's list is the same reason.
insert into list_signals
select
    household_id,
    'list:' || $list || ':' || md5(concat(person, quoted)),
    taken_at,
    format(word('on_list'), getvariable('list_label'), taken_at::date::varchar) || quoted,
    $cause
from list_hits
