-- One row per exported village and year whose names the settings' table of changes alters.
with places as (
    select unnest(from_json(getvariable('renamed_places'), '[{
        "county": "varchar", "township": "varchar", "village": "varchar", "year": "integer",
        "new_township": "varchar", "new_village": "varchar"
    }]'), recursive := true)
)

from places
where new_township <> township
