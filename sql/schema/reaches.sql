-- Whether a share is at or above a cut-off. A cut-off such as 0.4 or 1/3 means the fraction that
-- it stands for, whatever the last bit of its float.
create or replace macro reaches(share, cutoff) as share >= cutoff::double - 1e-14;
