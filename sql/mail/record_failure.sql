update store.outbox
set
    status = $status,
    attempts = attempts + 1,
    due_at = $due_at,
    tried_with = $settings,
    cause = $cause,
    detail = $detail
where mail_id = $mail_id
