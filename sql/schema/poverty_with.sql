-- `poverty_measures` under other relative weights and a cut-off, as in
-- `from poverty_with({low_income: 2, few_hours: 1}, 1/3)`. An indicator not named is not used.
create or replace macro poverty_with(weights, k) as table
with given as (
    select unnest(json_keys(to_json(weights))) as name
),

chosen as (
    select
        coalesce(bit, error('no indicator is named ' || name)) as bit,
        json_extract(to_json(weights), name)::double as given_weight
    from given
    left join indicators on indicator = name
),

used as (
    from chosen
    where case
        when given_weight >= 0 then given_weight > 0
        else error('a weight must be 0 or more')
    end
),

patterns as (
    select
        measured_bits, known_bits, deprived_bits,
        case when bool_and(bit & known_bits <> 0) then
            fsum(given_weight * sign(bit & deprived_bits)) / fsum(given_weight)
        end as score
    from (select distinct measured_bits, known_bits, deprived_bits from deprivation_patterns)
    join used on bit & measured_bits <> 0
    group by measured_bits, known_bits, deprived_bits
),

scored_households as (
    select cell_id, year, weight, patterns.score, 0 as item
    from deprivation_patterns
    left join patterns using (measured_bits, known_bits, deprived_bits)
)

select * exclude (area_id, item)
from alkire_foster('scored_households', k);
