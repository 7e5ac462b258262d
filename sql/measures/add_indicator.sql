-- Adds one indicator of the settings.
insert into indicators by name
select
    $indicator as indicator,
    $position as position,
    $dimension as dimension,
    $points / $total as weight,
    $label as label,
    $condition as condition,
    $points as points,
    1::bigint << $position as bit
