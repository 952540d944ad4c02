"""The pointer over the current map, in cells, whichever picture of the map it is really over."""

from dataclasses import dataclass
from typing import Protocol

from engine.model.geometry import OrderedPair


@dataclass
class Pointer:
    cell: OrderedPair | None = None
    shift: bool = False
    control: bool = False
    alt: bool = False


class Drag(Protocol):
    """What is being drawn or moved with the button down."""

    def cancel(self) -> None:
        """Ends it with nothing more done. What it has committed stays."""

    def has_committed(self) -> bool:
        """Whether it is the latest undo step already."""
