-- Gives a fresh start to mail that was last tried with other settings than $settings.
update store.outbox
set status = 'pending', attempts = 0, due_at = null, cause = null, detail = null, tried_with = null
where status in ('pending', 'failed') and tried_with <> $settings
returning mail_id
