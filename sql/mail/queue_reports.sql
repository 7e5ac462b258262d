-- Queues a report for each recipient whose last one was another version, and a reminder for
-- each who has overdue leads and has heard nothing for $remind_every_days.
insert into store.outbox by name
with last_mail as (
    select distinct on (county, township, recipient) *
    from store.outbox
    where kind <> 'notice' and status <> 'superseded'
    order by mail_id desc
),

wanted as (
    select
        addressees.*,
        case
            when last_mail.version is distinct from addressees.version then 'report'
            when overdue_leads > 0
                and last_mail.status = 'sent'
                and $today - last_mail.queued_on >= $remind_every_days then 'reminder'
        end as kind
    from addressees
    left join last_mail
        on (addressees.county, addressees.township) is not distinct from (last_mail.county, last_mail.township)
        and addressees.recipient = last_mail.recipient
)

select
    (select coalesce(max(mail_id), 0) from store.outbox)
        + row_number() over (order by county, township, recipient) as mail_id,
    kind, recipient, county, township, year, version, new_leads,
    $today as queued_on,
    $now as queued_at
from wanted
where kind is not null
