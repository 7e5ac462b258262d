-- Retires unsent mail whose report has moved on, or whose recipient was taken off the list.
update store.outbox as mail
set status = 'superseded'
where kind <> 'notice'
    and status in ('pending', 'held', 'failed')
    and not exists (
        from addressees
        where (addressees.county, addressees.township) is not distinct from (mail.county, mail.township)
            and addressees.recipient = mail.recipient
            and addressees.version = mail.version
            and (mail.kind = 'report' or addressees.overdue_leads > 0)
    )
