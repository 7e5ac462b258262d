-- One row per reference space of the Mahalanobis-Taguchi system, as it was fitted.
create or replace table mmd_spaces (
    space varchar,  -- The county whose reference space this is; NULL for the pooled one.
    waves integer,  -- How many waves were unfolded.
    reference_households integer,  -- The size of the reference group.
    abnormal_households integer,  -- The size of the abnormal group.
    valid boolean,  -- Whether held-out abnormal households lay significantly further out. If not, nobody is flagged.
    threshold double,  -- The adverse distance that maximises Youden's index; NULL if not valid.
    circular boolean  -- Whether the groups are defined by what the distance also sees, which flatters its scores.
);
