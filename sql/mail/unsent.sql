-- One row per mail that has yet to go out, oldest first.
from store.outbox where status in ('pending', 'held', 'failed') order by mail_id
