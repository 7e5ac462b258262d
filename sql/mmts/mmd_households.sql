-- One row per due household, in its latest wave.
with seen as (
    select "#place", count(*) as waves, bit_xor(hash("#lag", "#hash", is_reference)) as rows_hash
    from mmd_groups
    group by all
)
select
    "#place" as place,
    household_id,
    latest.year,
    latest.county,
    latest.has_left,
    seen.waves,
    -- Against the line, so that townships whose latest waves differ can be compared.
    income / if(all_have_lines, poverty_line, 1) as income,
    hash(rows_hash, all_have_lines) as input_hash,
    is_reference,
    coalesce("#poor", false) as is_poor,
    "#source" is distinct from 'recorded' as derived_state
from mmd_groups
join seen using ("#place")
join due_households as latest using (household_id)
cross join lined
where "#lag" = 0
