"""What the session has to know of art, but only a drawing library can tell."""

from collections.abc import Iterable

from engine.model.actors import Placement
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import PassabilityLevel, Project


class ArtProbe:
    """These answers stand in where there is no window."""

    def is_see_through(self, project: Project, tiles: Iterable[tuple[str, OrderedPair]]) -> bool:
        """Whether any of these, by tileset and place, would show what is under it."""
        return False

    def covers(self, project: Project, game_map: Map, entity: Placement, cell: OrderedPair) -> bool:
        """Whether the entity's picture reaches over this whole cell."""
        return False

    def measure_font(self, content: bytes) -> tuple[int, ...]:
        """The widths that a `Font` stores. Empty if the file is no font."""
        return ()

    def level_colour(self, levels: tuple[PassabilityLevel, ...], value: int) -> str:
        """In which this passability is drawn, whether or not a level has it."""
        return "#808080"
