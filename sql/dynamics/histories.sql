-- One row per household and wave in which it was seen, beside its previous wave and its past.
-- Unless its spells are reopened, the years before `resumed` are only summed up. Outside the due
-- townships, those after the changed ones are left out.
with patterns as not materialized (
    select
        household_id, cell_id, year, previous_year, next_year, comparable, weight, score, grade,
        is_due,
        if(weight is null, 0, known_bits + (poor is not null)::bigint) as known,
        deprived_bits + (poor is true)::bigint as deprived
    from deprivation_patterns
    join cell_waves using (cell_id, year)
),

seen as (
    from patterns where year >= getvariable('resumed') and (is_due or year <= getvariable('until'))
    union all
    from patterns semi join reopened using (household_id) where year < getvariable('resumed')
),

summed_up as (
    select
        household_id,
        bit_or(deprived) as bits,
        count(score) as scored,
        count(nullif(deprived & 1, 0)) as poor
    from patterns
    anti join reopened using (household_id)
    where year < getvariable('resumed')
    group by household_id
),

followed as (
    select
        *,
        coalesce(lag(year) over past = previous_year, false) as in_both,
        coalesce(lead(year) over past = next_year, false) as stays,
        if(in_both, lag(weight) over past, null) as weight_before,
        if(in_both, lag(score) over past, null) as score_before,
        if(in_both, lag(grade) over past, null) as grade_before,
        if(in_both, lag(known) over past, 0) as known_before,
        if(in_both, lag(deprived) over past, 0) as deprived_before,
        coalesce(bit_or(deprived) over earlier, 0) as once_deprived,
        count(score) over so_far as waves_scored,
        count(nullif(deprived & 1, 0)) over so_far as waves_poor
    from seen
    window
        past as (partition by household_id order by year),
        earlier as (
            partition by household_id order by year rows between unbounded preceding and 1 preceding
        ),
        so_far as (partition by household_id order by year rows unbounded preceding)
),

splits as (
    select distinct earlier_household_id as household_id, year
    from household_links
    where kind = 'split'
)

select
    followed.* replace (
        once_deprived | coalesce(summed_up.bits, 0) as once_deprived,
        waves_scored + coalesce(summed_up.scored, 0) as waves_scored,
        waves_poor + coalesce(summed_up.poor, 0) as waves_poor
    ),
    -- What is left of a household that split is not the same household, for better or worse.
    case
        when not in_both or splits.year is not null then 0
        else known & known_before & if(comparable, ~0, ~1)
    end as followed_bits
from followed
left join summed_up using (household_id)
left join splits using (household_id, year)
