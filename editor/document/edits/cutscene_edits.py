"""Edits to a script's routes and pans. Those that run together are a row in which only the last one waits."""

from collections.abc import Sequence
from itertools import pairwise

from editor.document.edits.map_edits import put_part
from editor.document.edits.route_edits import joined_steps, one_by_one
from editor.document.edits.script_edits import Block
from engine.commands.entities import MoveRoute, WalkTo
from engine.commands.stage import Pan
from engine.model.geometry import Compass, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.routes import CHANGES, Gait, RouteStep
from engine.model.scripts import SpecialEvent
from engine.model.troops import Troop
from engine.rules.events.addresses import find_holder

Motion = MoveRoute | WalkTo | Pan


def with_script(project: Project, source: str, page: int, script: Block) -> Project:
    """`source` is the id of an entity, a cell event, a shared event or a troop, which must have that page."""
    found = find_holder(project, source)
    assert found
    game_map, holder = found
    if isinstance(holder, SpecialEvent):
        return project.put(holder.evolve(script=script))
    pages = (*holder.pages[:page], holder.pages[page].evolve(script=script), *holder.pages[page + 1 :])
    if isinstance(holder, Troop):
        return project.put(holder.evolve(pages=pages))
    assert game_map
    return project.put(put_part(game_map, holder.evolve(pages=pages)))


def group_around(block: Block, number: int) -> range:
    """The commands that begin together with this one. It is empty unless that is a route or a pan."""

    def runs_on(at: int) -> bool:
        if not 0 <= at < len(block) - 1:
            return False
        command = block[at]
        return isinstance(command, Motion) and not command.wait and isinstance(block[at + 1], Motion)

    if not (0 <= number < len(block) and isinstance(block[number], Motion)):
        return range(number, number)
    first = last = number
    while runs_on(first - 1):
        first -= 1
    while runs_on(last):
        last += 1
    return range(first, last + 1)


def steps_along(game_map: Map, cells: Sequence[OrderedPair]) -> list[Gait]:
    """Each cell is beside the one before it, or across the seam of a map that wraps."""
    return [
        Gait(Compass.between(here, game_map.nearest_image(there, here))) for here, there in pairwise(cells)
    ]


def nearest_cell(game_map: Map, cell: OrderedPair) -> OrderedPair:
    """Of those that the map has."""
    x, y = game_map.wrapped(cell)
    return OrderedPair(max(0, min(game_map.width - 1, x)), max(0, min(game_map.height - 1, y)))


def with_steps(route: MoveRoute, gaits: Sequence[Gait]) -> MoveRoute:
    """Equal steps in a row are written as one."""
    return route.evolve(steps=joined_steps(RouteStep(go=gait) for gait in gaits))


def redrawn(route: MoveRoute, steps_left: int, instead: Sequence[Gait]) -> MoveRoute:
    """With others in place of its last so many steps.

    Of those, the turns, pauses and changes that it ends with stay, and so do all other changes: those before
    its first new step stay there, and the rest come after the last.
    """
    steps = one_by_one(route.steps)
    kept = len(steps) - steps_left
    ending = len(steps)
    while ending > kept and not steps[ending - 1].moves:
        ending -= 1
    while kept < ending and steps[kept].go in CHANGES:
        kept += 1
    changes = [step for step in steps[kept:ending] if step.go in CHANGES]
    drawn = [RouteStep(go=gait) for gait in instead]
    return route.evolve(steps=joined_steps([*steps[:kept], *drawn, *changes, *steps[ending:]]))
