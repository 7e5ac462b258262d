-- Holds or frees each unsent township mail. A jump, once released, stays released for its wave;
-- the setting and a failed stage are released for one mailing at a time.
with released as (
    select county, township, year, unnest(released_for) as cause from store.outbox
),

jumps as (
    select county, township, year, 'jump:' || check_id as cause from wave_jumps
    except
    from released
),

causes as (
    select
        mail_id,
        list_sort(
            list_filter($general::varchar[], lambda cause: cause not in released_for)
            || array(
                select jumps.cause
                from jumps
                where (jumps.county, jumps.township) is not distinct from (mail.county, mail.township)
                    and jumps.year = mail.year
            )
        ) as held_for
    from store.outbox as mail
    where kind <> 'notice' and status in ('pending', 'held')
)

update store.outbox
set held_for = causes.held_for, status = if(causes.held_for = [], 'pending', 'held')
from causes
where outbox.mail_id = causes.mail_id and outbox.held_for <> causes.held_for
