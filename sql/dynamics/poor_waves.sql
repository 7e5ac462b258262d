-- One row per household and wave in which it was poor, with its place in a spell of poverty.
with exits as (
    select household_id, previous_year as year, deprived & 1 = 0 as exited
    from histories
    where followed_bits & deprived_before & 1 = 1
),

poor as (
    select
        household_id, cell_id, year, next_year, weight, exited,
        followed_bits & 1 = 1 as is_followed,
        max(if(followed_bits & deprived_before & 1 = 0, year, null))
            over (partition by household_id order by year rows unbounded preceding) as start_year
    from histories
    left join exits using (household_id, year)
    where deprived & 1 = 1
)

select *, row_number() over (partition by household_id, start_year order by year) as waves
from poor
