"""Says why the party cannot go somewhere, and why a page is not active, from the engine's own refusals."""

from collections.abc import Iterator
from typing import NamedTuple

from editor.document.edits.subjects import OnMap, Subject, Tiles
from engine.commands.conditions import why_not
from engine.commands.context import ScriptContext
from engine.commands.party import transfer
from engine.model.actors import Placement
from engine.model.cells import in_slot, unpack_override, unpack_tile
from engine.model.geometry import Compass, Edges, OrderedPair
from engine.model.ground import ground_at, tile_in
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.model.scripts import CellEvent
from engine.model.tiles import MapTile
from engine.model.troops import Troop
from engine.rules.entities.movement import MoveStage, Refusal, RunningMap
from engine.rules.entities.population import settle
from engine.rules.events import addresses, pages
from engine.session.replay.routes import RouteFinder
from engine.state.copying import changed
from engine.state.entities import entity_id
from engine.state.game import GameState
from engine.state.threads import GONE, Origin, own_switch
from engine.state.transaction import Transaction

_BUDGET = 20_000


class Answer(NamedTuple):
    lines: tuple[str, ...]
    cell: OrderedPair | None = None  # where the cause lies
    culprit: Subject | None = None


class _Laid(NamedTuple):
    words: str
    tile: MapTile
    edges: Edges
    subject: Subject


def _tiles(project: Project, game_map: Map, cell: OrderedPair) -> Iterator[_Laid]:
    """Those that count, topmost first."""
    for layer in reversed(game_map.layers_underfoot()):
        if packed := layer.cells.get(*cell):
            tile, flip = tile_in(project, game_map, packed)
            name = f"“{tile.description}”" if tile.description else f"{tile.place.x}, {tile.place.y}"
            subject = Tiles(in_slot(game_map.tilesets, unpack_tile(packed)[0]) or "", (tile.place,))
            words = f"the tile {name} on the layer “{layer.name}”"
            yield _Laid(words, tile, tile.edges.turned(flip), subject)


def _overridden(
    stored: Project | None, map_id: str, cell: OrderedPair, edges: bool
) -> tuple[str, Subject | None]:
    """Where an override comes from, as the end of a sentence. `stored` is the project with its mapping."""
    game_map = stored.maps.get(map_id) if stored and stored.settings.mapping else None
    if not (stored and game_map) or unpack_override(game_map.overrides.get(*cell))[edges] is not None:
        where = f"{cell.x}, {cell.y}" if edges else "the cell"
        return f"is painted on {where}, in Passability mode.", None
    from engine.model.meaning.causes import laid_by  # a game with no mapping need not load it

    if game_map.contains(cell) and (cause := laid_by(stored, game_map, cell, edges)):
        noun = "layer" if isinstance(cause, Layer) else "object"
        return f"comes from the {noun} “{cause.label}”, by the mapping.", OnMap(map_id, cause.id)
    return "comes from a row of the mapping.", None


def _behind(
    world: RunningMap, source: OrderedPair, way: Compass, power: int, stored: Project | None
) -> Answer:
    """What in the project the refusal comes from."""
    project, game_map = world.transaction.project, world.map
    target = game_map.beside(source, way)
    ground, level = ground_at(project, game_map, target), project.settings.level_name
    if ground is None:
        unpainted = ("It has no tile below the actors, and no painted passability.",)
        return Answer(unpainted if game_map.contains(target) else ())
    if ground.passability > power:
        numbers = f"It takes {level(ground.passability)}, and the party has {level(power)}."
        stating = next((t for t in _tiles(project, game_map, target) if t.tile.passability is not None), None)
        if stating and unpack_override(game_map.overrides.get(*target))[0] is None:
            return Answer((f"The passability comes from {stating.words}.", numbers), target, stating.subject)
        words, cause = _overridden(stored, game_map.id, target, edges=False)
        return Answer((f"The passability {words}", numbers), target, cause)
    for side in way.parts:
        for cell, mark in ((source, Edges.no_leave(side)), (target, Edges.no_enter(side.opposite))):
            if (there := ground_at(project, game_map, cell)) and there.edges & mark:
                where = f"{cell.x}, {cell.y}"
                if unpack_override(game_map.overrides.get(*cell))[1] is not None:
                    words, cause = _overridden(stored, game_map.id, cell, edges=True)
                    return Answer((f"The edge mark {words}",), cell, cause)
                laid = next(t for t in _tiles(project, game_map, cell) if t.edges & mark)
                return Answer((f"The edge mark comes from {laid.words}, at {where}.",), cell, laid.subject)
    other = world.transaction.population.blocker_at(game_map.id, target, world.transaction.party(0))
    if other and other.home and other.placement:
        line = f"Its page {(other.page or 0) + 1} is solid."
        return Answer((line,), target, OnMap(other.home, other.placement))
    return Answer((), target)


def why_not_walk(
    project: Project, state: GameState, map_id: str, cell: OrderedPair, stored: Project | None = None
) -> Answer:
    """Why the first party cannot get to the cell, or that it can. `stored` has the mapping, if any."""
    transaction, elsewhere = Transaction(project, state), state.party().map_id != map_id
    if elsewhere:
        transfer(transaction, state.party(), transaction.project.maps[map_id], cell)
        settle(transaction)
    world, party = RunningMap(transaction, map_id), changed(transaction.party(0), arrives_at=0)

    def explained(intro: str, source: OrderedPair, way: Compass, refusal: Refusal) -> Answer:
        cause = _behind(world, source, way, party.travel_power, stored)
        step = f"Going {way} from {source.x}, {source.y} is refused at the stage “{refusal.stage.value}”"
        return cause._replace(lines=(intro, f"{step}: {refusal.reason}.", *cause.lines))

    if not elsewhere and cell == party.current_location:
        return Answer(("The party is on that cell.",))
    sides = [(world.map.beside(cell, way.opposite), way) for way in world.directions]
    sides.sort(key=lambda side: (not world.map.contains(side[0]), side[0].distance(party.current_location)))
    refusals = [world.check(party, way, source) for source, way in sides]
    if refusals[0] and (all(refusals) or sides[0][0] == party.current_location):
        intro = "cannot be entered" if all(refusals) else "cannot be entered from where the party stands"
        return explained(f"{cell.x}, {cell.y} {intro}.", *sides[0], refusals[0])
    if elsewhere:
        return Answer((f"{cell.x}, {cell.y} can be entered, but the party is on another map.",))
    finder = RouteFinder(project, state, crosses=True)
    route = finder.route(cell, lambda push: push.cell == cell, False, _BUDGET)
    if route.found:
        waits = ["Just now a script or a menu has the keys."] if state.seats[0].busy else []
        return Answer((f"The party can get to {cell.x}, {cell.y}, in {len(route.pushes)} steps.", *waits))
    intro, barred = f"{cell.x}, {cell.y} can be entered, but no way was found to it.", route.barred
    refusal = (
        world.check(party, barred.direction, barred.source)
        if barred and world.map.contains(barred.source)
        else None
    )
    if barred and refusal and refusal.stage is not MoveStage.PREREQUISITES:
        return explained(intro, barred.source, barred.direction, refusal)
    return Answer((intro,))


def _standing_in_battle(state: GameState, troop: Troop, page: int) -> str:
    battle = state.seats[0].battle
    if battle is None or battle.troop != troop.id:
        return ""
    last = next((run for run in battle.pages_run if run.page == page), None)
    if last is None:
        return "It has not run in this battle."
    return f"It {'failed' if last.failed else 'last ran'} in round {last.round}."


def page_standing(project: Project, state: GameState, source: str, page: int) -> str:
    """Whether a page of an entity or an event is active in this game, and why."""
    found = addresses.find_holder(project, source)
    if found is None or page >= len(found[1].pages):
        return "It does not exist at this moment of the game."
    (home, holder), party = found, state.party()
    if isinstance(holder, Troop):
        return _standing_in_battle(state, holder, page)
    if home and isinstance(holder, Placement):
        key = entity_id(home.id, holder.id)
        origin, entity = Origin(holder.name, home.id, holder.position, key, key), state.entities.get(key)
        if own_switch(key, GONE) in state.switches or (entity and entity.removed):
            return "Not active in the game now: a script has removed the entity."
    elif home and isinstance(holder, CellEvent):
        origin = pages.event_origin(holder, home.id, holder.position)
    else:
        origin = Origin(holder.name, party.map_id, party.current_location, holder.id)
    transaction = Transaction(project, state)
    if lacking := why_not(holder.pages[page].condition, ScriptContext(transaction, 0, origin)):
        return f"Not active in the game now: it needs {lacking}."
    active = pages.active_page(transaction, 0, origin, holder.pages)
    if active is not None and active != page:
        return f"Not active in the game now: page {active + 1} comes later, and is active too."
    return "Active in the game now."
