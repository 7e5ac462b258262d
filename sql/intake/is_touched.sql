-- Whether a household's rows are among those being settled.
create or replace temp macro is_touched(household, wave) as
    wave = getvariable('year') and (
        getvariable('whole_year') or household in (
            select touched.household_id from touched where touched.year = getvariable('year')
        )
    )
