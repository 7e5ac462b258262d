-- Up to three rows per high-band household: what raised its risk most.
-- A worker must be able to check a reason, so it needs a value, and should look like a warning:
-- worse than most households' or than its own last. A feature with no better way must weigh more.
-- Failing any such, the strongest one stands.
with candidates as (
    select
        *,
        if(
            direction = 0,
            push >= 0.25,
            push >= 0.05 and (unusual or direction * (value - previous_value) > 0) is true
        ) as telling
    from pushes
    join reason_values using (household_id, feature)
    where value is not null and (feature <> 'earlier_cases' or value > 0)
)

select
    household_id,
    year,
    row_number() over (partition by household_id order by telling desc, push desc, feature)
        as position,
    feature,
    value,
    previous_value
from candidates
qualify position = 1 or (telling and position <= 3)
order by household_id, position
