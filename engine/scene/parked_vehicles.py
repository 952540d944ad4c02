"""Shows a vehicle that waits on a map in the sprite that a script has given it."""

from engine.commands.party import Board
from engine.model.actors import EntityPage
from engine.model.project import Project
from engine.model.scripts import every_command
from engine.rules.events.pages import placement_of
from engine.state.copying import changed
from engine.state.entities import MapEntity, Party
from engine.state.game import GameState

_KEPT_PAGES = 1024
_BOARDED: dict[int, tuple[EntityPage, str | None]] = {}  # each entry keeps its key alive


def with_vehicle_sprites(project: Project, state: GameState, actors: list[MapEntity]) -> list[MapEntity]:
    """The same list unless a vehicle has been given a sprite. Of several parties, the first decides."""
    given = {
        key: sprite
        for seat in reversed(range(len(state.seats)))
        for key, sprite in state.party(seat).given_sprites.items()
        if key in project.vehicles and sprite in project.sprites
    }
    if not given:
        return actors
    shown = []
    for actor in actors:
        placement = placement_of(project, actor) if actor.sprite and not isinstance(actor, Party) else None
        page = placement.page(actor.page) if placement else None
        sprite = given.get(_vehicle_of(page) or "") if page else None
        shown.append(changed(actor, sprite=sprite) if sprite else actor)
    return shown


def _vehicle_of(page: EntityPage) -> str | None:
    """The one that its script boards it as. It is asked at each frame, so the answers are kept."""
    if id(page) not in _BOARDED:
        if len(_BOARDED) >= _KEPT_PAGES:
            _BOARDED.clear()
        boardings = (each for each in every_command(page.script) if isinstance(each, Board))
        _BOARDED[id(page)] = page, next((each.vehicle for each in boardings if each.is_this_entity), None)
    return _BOARDED[id(page)][1]
