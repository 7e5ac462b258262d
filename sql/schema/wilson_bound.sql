-- The lower (side -1) or upper (side 1) end of Wilson's 95% interval for a share p of n units.
-- Unlike p plus or minus two standard errors, it stays within 0 and 1 and has width at both.
create or replace macro wilson_bound(p, n, side) as
case
    when p = (1 + side) / 2 then p
    when p between 0 and 1 then
        (n * p + 3.841458820694124 / 2
            + side * sqrt(3.841458820694124 * (n * p * (1 - p) + 3.841458820694124 / 4)))
        / (n + 3.841458820694124)
end;
