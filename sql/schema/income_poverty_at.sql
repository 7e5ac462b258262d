-- `income_measures` at another line: `from income_poverty_at(5000)`, or for a share of each
-- year's weighted median, `from income_poverty_at(0.6, of_median := true)`.
create or replace macro income_poverty_at(amount, of_median := false) as table
with what_if as (
    select
        year, 'what_if' as line,
        amount * case when of_median then median_income else 1 end as threshold
    from lines
)

from foster_greer_thorbecke('what_if');
