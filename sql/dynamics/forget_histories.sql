-- These rest on a household's whole past, so every later year changes too.
delete from return_rates where year >= getvariable('since');
delete from chronic_poverty where year >= getvariable('since');

-- A spell is known only by what follows it, so this also reaches back.
delete from spell_lengths where year >= getvariable('resumed');
