-- Takes money in poverty lines to a scale on which the monitoring line, too, stands still, at 1.5.
-- Registries freeze the one and raise the other, and a state goes by both.
create or replace temp macro by_both_lines(money, upper) as
    case
        when upper = 1.5 or (upper > 1) is not true or money <= 1 then money
        when money < upper then 1 + (money - 1) * 0.5 / (upper - 1)
        else money * 1.5 / upper
    end;

create or replace temp view line_ratios as
select year, monitoring_line / nullif(poverty_line, 0) as upper from lines;
