-- One row per explained case of one kind.
select household_id, step, alphas from influences where kind = getvariable('kind')
