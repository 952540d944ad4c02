"""Laying out the world view anew, and joining maps."""

from dataclasses import replace

from editor.session.actions import Action, map_open
from editor.session.asserts import not_none
from editor.session.session import Session
from editor.ui.world.state import WorldMemory, WorldOptions


@Action("world.tidy", "Tidy the world", "mdi6.graph-outline", enabled=map_open)
def tidy(session: Session) -> None:
    """Lays the maps out anew by their doors. Those that you dragged, and imported worlds, stay."""
    memory = WorldMemory.of(session)
    memory.value.forget()
    memory.changed()
    session.update(view=replace(session.view, world=True))


@Action(
    "world.join", "Join maps", "mdi6.magnet", enabled=map_open, checked=lambda s: WorldOptions.of(s).joins
)
def toggle_joining(session: Session) -> None:
    """While this is on, drag a map against another in the world view, and the party can walk across."""
    options = WorldOptions.of(session)
    options.joins = not options.joins
    options.changed()
    session.update(view=replace(session.view, world=session.view.world or options.joins))


def _is_in_a_world(session: Session) -> bool:
    return bool(session.map and session.map.world and session.map.world.joined)


@Action("world.part", "Part from its neighbours", "mdi6.link-variant-off", enabled=_is_in_a_world)
def part(session: Session) -> None:
    """Leaves this map where it lies, but no longer lets the party walk over its border."""
    game_map = session.current_map
    apart = not_none(game_map.world).evolve(joined=False)
    session.put(f"Part {game_map.name} from its neighbours", game_map.evolve(world=apart))


@Action(
    "view.neighbours",
    "Neighbouring maps",
    "mdi6.view-grid-outline",
    checked=lambda s: WorldOptions.of(s).shows_neighbours,
)
def toggle_neighbours(session: Session) -> None:
    """Shows the maps that are joined to this one beside it. Click one to go there."""
    options = WorldOptions.of(session)
    options.shows_neighbours = not options.shows_neighbours
    options.changed()
