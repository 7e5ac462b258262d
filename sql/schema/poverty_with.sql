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
    where if(given_weight >= 0, given_weight > 0, error('a weight must be 0 or more'))
),

patterns as (
    select
        measured_bits, known_bits, deprived_bits,
        if(bool_and(bit & known_bits <> 0),
            fsum(if(bit & deprived_bits <> 0, given_weight, 0)) / fsum(given_weight), null) as score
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
from alkire_foster('scored_households', if(k between 0 and 1, k, error('k must be from 0 to 1')));
