-- One row per due household and changed year. Each distinct pattern is scored once.
with cell_waves as (
    select cells.*, year, measured_bits
    from sample_cells as cells
    join measured_waves as waves
        on waves.county is not distinct from cells.county
        and waves.township is not distinct from cells.township
),

placed as materialized (
    select
        household_id, answers.year, cell_id, income, measured_bits,
        if(getvariable('counts_people'), if(size >= 0, weight * size, null), weight) as weight,
        known_bits & measured_bits as known_bits,
        deprived_bits & measured_bits as deprived_bits
    from answers
    join cell_waves as cells
        on cells.year = answers.year
        and cells.county is not distinct from answers.county
        and cells.township is not distinct from answers.township
        and cells.village is not distinct from answers.village
        and cells.stratum is not distinct from answers.stratum
        and cells.cluster is not distinct from answers.cluster
),

patterns as (
    select
        measured_bits,
        measured_bits as known_bits,
        deprived_bits,
        sum(if(bit & deprived_bits <> 0, points, 0)) / sum(points) as score,
        bit_count(deprived_bits) as deprived_count,
        count(*) as indicator_count
    from (select distinct measured_bits, deprived_bits from placed)
    join indicators on bit & measured_bits <> 0
    group by measured_bits, deprived_bits
),

graded as (
    select
        * exclude (indicator_count),
        reaches(score, getvariable('k')) as poor,
        case
            when deprived_count >= coalesce(getvariable('high_grade'), indicator_count / 2)
                then 'high'
            when deprived_count >= coalesce(getvariable('medium_grade'), indicator_count / 3)
                then 'medium'
            else 'low'
        end as grade
    from patterns
)

from placed
left join graded using (measured_bits, known_bits, deprived_bits)
order by year, cell_id, household_id
