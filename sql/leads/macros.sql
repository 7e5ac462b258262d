-- The wording of reasons. `words` holds reports/translations/leads.toml in the workspace's language.
create or replace temp macro word(key) as getvariable('words')[key];

create or replace temp macro figure(value) as case
    when abs(value) >= 1000 or round(value, if(abs(value) >= 10, 1, 2)) = round(value)
        then format('{:,}', round(value)::hugeint)
    when abs(value) >= 10 then round(value, 1)::varchar
    else round(value, 2)::varchar
end;

create or replace temp macro shown(value, is_flag) as
    if(is_flag, word(if(value >= 0.5, 'yes', 'no')), figure(value));

create or replace temp macro state_order(state) as
    list_position(['stable', 'unstable', 'poor'], state);

create or replace temp macro grade_order(grade) as list_position(['low', 'medium', 'high'], grade);

-- Keeps the first of each item, in order.
create or replace temp macro first_of_each(items) as
    list_filter(items, lambda item, place: list_position(items, item) = place);
