insert into store.outbox (mail_id, kind, recipient, problems, queued_on, queued_at)
select coalesce(max(mail_id), 0) + 1, 'notice', $recipient, $problems, $today, $now
from store.outbox
