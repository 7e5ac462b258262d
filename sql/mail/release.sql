-- Frees the held mail of one township, or of all, from what holds it now.
update store.outbox
set status = 'pending', released_for = released_for || held_for, held_for = []
where status = 'held'
    and (
        $township::varchar is null
        or $township in (coalesce(township, '-'), concat_ws('/', county, coalesce(township, '-')))
    )
returning mail_id
