-- Retires unsent notices to those who are no longer operators, and refused ones once the same
-- operator has a newer one.
update store.outbox as mail
set status = 'superseded'
where kind = 'notice'
    and status in ('pending', 'failed')
    and (
        recipient not in $operators::varchar[]
        or status = 'failed' and exists (
            from store.outbox as newer
            where newer.kind = 'notice'
                and newer.recipient = mail.recipient
                and newer.mail_id > mail.mail_id
        )
    )
