"""Applies the settings' table of township mergers and renames."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from povwatch.database import Row
from povwatch.settings.areas import AreaChange


def current_name(
    changes: Sequence[AreaChange], county: str | None, township: str | None, year: int
) -> str | None:
    """Today's name for the township that an export of that year called so.

    An export may go on using an old name, so a name is followed in any year, unless a change
    had by then given it to another township.
    """
    own = sorted((each for each in changes if each.county in (None, county)), key=lambda c: c.year)
    given = max(
        (each.year for each in own if each.new == township and each.year <= year), default=0
    )
    for _, together in groupby((each for each in own if each.year > given), lambda c: c.year):
        township = next((each.new for each in together if township in each.old), township)
    return township


def renamed_places(changes: Sequence[AreaChange], places: Sequence[Row]) -> list[Row]:
    """Adds `new_township` and `new_village` to rows of county, township, village and year."""
    names = [current_name(changes, at["county"], at["township"], at["year"]) for at in places]
    origins = defaultdict(set)
    for place, name in zip(places, names, strict=True):
        origins[place["county"], name, place["village"], place["year"]].add(place["township"])
    # Two villages of one name stay apart when their townships merge.
    namesakes = {
        (county, origin, village)
        for (county, name, village, _), townships in origins.items()
        if village and len(townships) > 1
        for origin in townships - {name}
    }
    renamed = []
    for place, name in zip(places, names, strict=True):
        village = place["village"]
        if (place["county"], place["township"], village) in namesakes:
            village = f"{village} ({place['township']})"
        renamed.append({**place, "new_township": name, "new_village": village})
    return renamed
