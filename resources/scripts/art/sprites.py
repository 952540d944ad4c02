"""Character sheets: three frames by four rows, facing down, left, right and up."""

from collections.abc import Callable
from functools import partial

from resources.scripts.art import creatures, vessels
from resources.scripts.art.drake import small_drake
from resources.scripts.art.people import LOOKS, Look, figure
from resources.scripts.art.picture import Picture

_ROW_VIEWS = (0, 1, 1, 2)
_MIRRORED_ROW = 2


def _person(look: Look, view: int, frame: int) -> Picture:
    return figure(look, view, frame).outlined().shadowed(2, 20, 12, 4)


def _sheet(draw: Callable[[int, int], Picture]) -> Picture:
    first = draw(0, 0)
    sheet = Picture(3 * first.width, 4 * first.height)
    for frame, row in Picture(3, 4).points():
        art = draw(_ROW_VIEWS[row], frame)
        sheet.put(art.mirrored() if row == _MIRRORED_ROW else art, frame * art.width, row * art.height)
    return sheet


def ghost_sheet() -> Picture:
    return _sheet(creatures.ghost)


def sprite_sheets() -> dict[str, Picture]:
    others: dict[str, Callable[[int, int], Picture]] = {
        "Cat": creatures.cat,
        "Slime": creatures.slime,
        "Sleepers": creatures.sleepers,
        "Bat": creatures.bat,
        "Dog": creatures.dog,
        "Gull": creatures.gull,
        "Wraith": creatures.wraith,
        "Ember drake": small_drake,
    }
    for name, vessel in (("Boat", vessels.boat), ("Ship", vessels.ship), ("Airship", vessels.airship)):
        others |= {name: vessel, f"Empty {name.lower()}": partial(vessel, manned=False)}
    people = {name: _sheet(partial(_person, look)) for name, look in LOOKS.items()}
    return people | {name: _sheet(draw) for name, draw in others.items()}
