-- One row per household that is not stable: how households of its type most often became stable.
-- It is an association, not a cause. Types of which fewer than ten became stable have none.
create or replace table household_outlook (
    household_id varchar,
    code varchar,  -- The type meant: the one with which its spell began, or its unstable type.
    text varchar  -- In plain words.
);
