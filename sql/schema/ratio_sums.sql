-- An aggregate of all that is needed to estimate the weighted ratio of y to x, from rows that each
-- stand for a `mass_of` households. `estimate_ratios` adds these up.
create or replace macro ratio_sums(y, x, mass) as {
    'ny': sum(mass['n'] * (y::double <> 0)::double),
    'nx': sum(mass['n'] * (x::double <> 0)::double),
    'y': sum(mass['w'] * y::double),
    'x': sum(mass['w'] * x::double),
    'yy': sum(mass['ww'] * y::double * y::double),
    'xy': sum(mass['ww'] * x::double * y::double),
    'xx': sum(mass['ww'] * x::double * x::double)
};
