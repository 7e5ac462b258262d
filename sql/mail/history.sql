-- One row per mail that is unsent or among the latest fifty, oldest first.
select mail_id, queued_on, kind, concat_ws('/', county, township) as area, recipient, status, detail
from store.outbox
qualify status in ('pending', 'held', 'failed') or mail_id > max(mail_id) over () - 50
order by mail_id
