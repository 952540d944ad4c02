"""What the session has to know of art, but only a drawing library can tell."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.model.actors import Placement
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.settings import PassabilityLevel


class ArtProbe(NamedTuple):
    """The defaults stand in where there is no window."""

    # Whether any of these tiles, by tileset and place, would show what is under it.
    is_see_through: Callable[[Project, Iterable[tuple[str, OrderedPair]]], bool] = lambda *_: False
    # Whether the entity's picture reaches over this whole cell.
    covers: Callable[[Project, Map, Placement, OrderedPair], bool] = lambda *_: False
    # The widths that a `Font` stores. Empty if the file is no font.
    measure_font: Callable[[bytes], tuple[int, ...]] = lambda _: ()
    # In which a passability is drawn, whether or not a level has it.
    level_colour: Callable[[tuple[PassabilityLevel, ...], int], str] = lambda *_: "#808080"
