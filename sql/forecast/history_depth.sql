-- One row: how much there is to learn from.
select
    count(distinct year) as waves,
    -- In thirds, so that townships sending a new year one by one cause three refits, not dozens.
    ceil(3 * count(*) filter (year = (select max(year) from waves)) / count(*) filter (is_latest))
        as latest_coverage
from waves
