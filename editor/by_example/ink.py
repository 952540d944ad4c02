"""An example as something that tools paint with."""

from contextlib import suppress
from dataclasses import dataclass

from editor.by_example.example import Example
from editor.painting.regions import Region
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project


def study(project: Project, example: Example) -> None:
    """Loads the code and learns the example ahead of the first stroke. It may run on another thread."""
    from editor.by_example.style import style_of

    with suppress(ValueError):  # the stroke will say why
        style_of(project, example)


@dataclass(frozen=True)
class ExampleInk:
    """It is laid once for a whole stroke, on the map as it was before."""

    example: Example
    seed: int

    def lay(self, project: Project, game_map: Map, region: Region, origin: OrderedPair) -> Map:
        """Raises RefusedError if nothing fits."""
        from editor.by_example.growing import grow  # it needs SciPy, which a launch does not load

        return grow(project, game_map, region, self.example, self.seed)
