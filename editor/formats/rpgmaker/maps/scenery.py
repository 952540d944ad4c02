"""A map's background picture."""

from editor.formats.rpgmaker.art import GameArt
from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.conversion import Conversion
from engine.model.atmosphere import Parallax
from engine.model.geometry import OrderedPair

_DRIFT = 30  # pixels a second for each step of speed, in one that keeps to the map


def parallaxes(
    conversion: Conversion, name: str, loop_x: bool, loop_y: bool, speed_x: float, speed_y: float
) -> tuple[Parallax, ...]:
    """None or one. A name that starts with “!” keeps to the map, and a loop goes at half its pace."""
    if (picture := conversion.shared(GameArt).parallax(name)) is None:
        return ()
    keeps_to_the_map = name.rpartition("/")[2].startswith("!")
    follows, drift = [], []
    for loops, speed in ((loop_x, speed_x), (loop_y, speed_y)):
        share = 100 if keeps_to_the_map else 50 * bool(loops)
        follows.append(share)
        drift.append(within(-_DRIFT * speed * share / 100, -2000, 2000) if loops else 0)
    return (Parallax(picture=picture, follows=OrderedPair(*follows), drift=OrderedPair(*drift)),)
