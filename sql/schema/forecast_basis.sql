-- One row: what the forecast's ranking rests on.
create or replace table forecast_basis (
    basis varchar,  -- model; short_history, not_ahead or behind (it leans on a simple rule); one_wave or few_cases (the rule alone).
    baseline varchar,  -- The better simple rule: lowest_income or highest_score.
    lean double,  -- That rule's share in the ranking, from 0 to 1.
    outcome varchar,  -- The condition that makes a case.
    grade_source varchar,  -- What gave next_grade: default, aoa-vmd-bilstm, or present_grade.
    note varchar  -- The same in plain words.
);
