update store.outbox
set status = 'sent', attempts = attempts + 1, sent_at = $now, cause = null, detail = null
where mail_id = $mail_id
