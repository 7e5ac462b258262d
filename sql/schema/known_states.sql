-- One row per household and wave: its states before any model is asked. The classifier learns
-- from these, and `states` starts from them.
create or replace table known_states (
    household_id varchar,
    year integer,
    recorded_state varchar,  -- What `states.recorded` gives: poor, unstable, stable or NULL.
    is_unreadable boolean,  -- Whether that gave some other text.
    not_poor boolean,  -- Whether all that is recorded is that it is not poor.
    rule_state varchar,  -- Its state by the lines, or without them by its score.
    fold tinyint  -- Which of the classifier's models never learns from it.
);
