-- An aggregate that merges households which are alike: their count, and the sums of their weights
-- and squared weights. A NULL weight leaves a household out.
create or replace macro mass_of(weight) as
{'n': count(weight)::double, 'w': sum(weight), 'ww': sum(weight * weight)};
