-- How a message shows a value of any type: 6,900, 2.5, yes, or unknown.
create or replace temp macro shown(value) as case
    when value is null then getvariable('unknown')
    when typeof(value) = 'BOOLEAN' then getvariable('flags')[1 + (value::varchar = 'true')::int]
    when regexp_matches(typeof(value), 'INT(EGER)?$|^(DOUBLE|FLOAT|DECIMAL)') then
        rtrim(rtrim(format('{:,.2f}', try_cast(value::varchar as double)), '0'), '.')
    else value::varchar
end;
