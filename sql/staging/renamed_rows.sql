-- One row per household and year, with the settings' mergers and renames applied.
select exported.* replace (
    coalesce(renames.new_township, exported.township) as township,
    coalesce(renames.new_village, exported.village) as village
)
from household_rows as exported
left join renames
    on renames.year = exported.year
    and renames.township = exported.township
    and renames.county is not distinct from exported.county
    and renames.village is not distinct from exported.village
