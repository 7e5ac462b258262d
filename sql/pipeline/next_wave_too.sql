-- Takes the changed years on to each township's next wave, for results that look one wave back.
set variable until = (
    select greatest(getvariable('until'), max(year))
    from waves
    where previous_year <= getvariable('until')
)
