"""The steps that lead across the borders between the maps of a world."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from editor.analysis.reach.moves import PatchMoves
from editor.analysis.reach.patches import INNER
from editor.analysis.walking import Indices
from editor.document.blocks import Mask
from engine.model.geometry import STRAIGHT, Compass
from engine.model.project import Project
from engine.rules.entities.crossing import walkable_world


class MapSide(NamedTuple):
    """The cells along one side of a map or a block. Each array goes by traveller, and then along the side."""

    nodes: Indices
    leaves: Mask  # a step outwards may begin there
    enters: Mask  # a step inwards may end there


def outermost(values: NDArray[Any], way: Compass) -> NDArray[Any]:
    """Of an array by traveller, row and column: the row or column on that side."""
    dx, dy = way.offset
    line: NDArray[Any] = values[:, :, -(dx > 0)] if dx else values[:, -(dy > 0), :]
    return line.copy()


def sides_of(moves: PatchMoves, nodes: Indices) -> dict[Compass, MapSide]:
    """`nodes` goes by traveller, row and column, and has no rim."""
    leaves, enters = moves.half_steps()

    def side(masks: list[dict[Compass, Mask]], step: Compass, way: Compass) -> Mask:
        return outermost(np.array([each[step][INNER] for each in masks]), way)

    return {
        way: MapSide(outermost(nodes, way), side(leaves, way, way), side(enters, way.opposite, way))
        for way in STRAIGHT
    }


def steps_across(
    project: Project, map_id: str, side_of: Callable[[str, Compass], MapSide]
) -> Iterator[Indices]:
    """Edges between the nodes that `side_of` gives for a map's id, for each of this map's borders."""
    joined = walkable_world(project, project.maps[map_id])
    for way, (other_id, corner), span in joined.borders[map_id] if joined else ():
        own, other = side_of(map_id, way), side_of(other_id, way.opposite)
        shift = corner.y if way.offset.x else corner.x
        here, there = np.s_[:, span.start : span.stop], np.s_[:, span.start - shift : span.stop - shift]
        allowed = own.leaves[here] & other.enters[there]
        yield np.array((own.nodes[here][allowed], other.nodes[there][allowed]), np.int32)
