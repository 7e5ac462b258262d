-- One row per due household and wave in which it was poor, with the start of that spell.
with exits as (
    select household_id, previous_year as year, deprived & 1 = 0 as exited
    from histories
    where is_due and followed_bits & deprived_before & 1 = 1
)

select
    household_id, year, next_year, exited,
    followed_bits & 1 = 1 as is_followed,
    max(if(followed_bits & deprived_before & 1 = 0, year, null))
        over (partition by household_id order by year rows unbounded preceding) as start_year
from histories
left join exits using (household_id, year)
where is_due and deprived & 1 = 1
