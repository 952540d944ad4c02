"""What each word of a formula reads of a running game."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from engine.model import ground
from engine.model.cells import FLIP_SHIFT
from engine.model.characters import Character
from engine.model.fields import Kind
from engine.model.formulas.evaluation import whole
from engine.model.formulas.parsing import FormulaError
from engine.model.formulas.vocabulary import FIGURES
from engine.model.geometry import Compass, OrderedPair
from engine.model.ids import Named
from engine.model.languages import SETTINGS_CONTEXT
from engine.model.layer_tree import with_planes
from engine.model.limits import SOLID
from engine.model.maps import Depth, Map
from engine.model.project import Project
from engine.model.quests import DONE, FAILED, NOT_STARTED, UNDER_WAY
from engine.model.statistics import own_key
from engine.state.entities import TICKS_PER_SECOND, MapEntity, Party, entity_id
from engine.state.fighter_words import FIGHTER_READINGS
from engine.state.hints import name_of_key
from engine.state.members import equipped_statistics, joined, other_statistics, resources_of, suffers
from engine.state.naming import language_of, name_in
from engine.state.positions import camera_of, height_of, position_of
from engine.state.quests import present_stage, standing
from engine.state.threads import Origin, own_switch
from engine.state.transaction import Transaction

ARROWS = {"up": Compass.NORTH, "down": Compass.SOUTH, "left": Compass.WEST, "right": Compass.EAST}
_POINTS = {"level": "level", "hp": "current_hp", "mp": "current_mp", "max_hp": "maximum_hp",
           "max_mp": "maximum_mp", "experience": "experience"}  # fmt: skip


class Viewpoint(NamedTuple):
    """Who asks."""

    transaction: Transaction
    seat: int
    origin: Origin | None
    roll: Callable[[int], int] | None

    @property
    def party(self) -> Party:
        return self.transaction.party(self.seat)


@dataclass(frozen=True, slots=True)
class FormulaPlace:
    """A formula's place. Two are equal if they are on one cell."""

    map_id: str
    cell: OrderedPair
    facing: Compass | None = field(default=None, compare=False)
    entity: MapEntity | None = field(default=None, compare=False)
    record: Named | None = field(default=None, compare=False)  # which gives it its name


_NOWHERE = FormulaPlace("", OrderedPair(-1, -1))


def _standing(view: Viewpoint, entity: MapEntity) -> FormulaPlace:
    found = view.transaction.project.find_placement(entity.placement or "")
    return FormulaPlace(
        entity.map_id, entity.current_location, entity.facing, entity, found[1] if found else None
    )


def spot_of(view: Viewpoint, kind: Kind, target: str) -> FormulaPlace:
    """Of a marker or an entity. One that is away from the running maps is where it was left or placed."""
    transaction = view.transaction
    if kind is Kind.MARKER and (marked := transaction.project.find_marker(target)):
        return FormulaPlace(marked[0].id, marked[1].position, marked[1].facing, record=marked[1])
    found = transaction.project.find_placement(target)
    assert found
    key = entity_id(found[0].id, target)
    if entity := transaction.entity(key):
        return _standing(view, entity)
    if parked := transaction.parked.rows.get(key):
        riders = (party for party in transaction.parties() if party.ride and party.ride.entity == key)
        if rider := next(riders, None):
            return FormulaPlace(rider.map_id, rider.current_location, rider.facing, rider, found[1])
        return FormulaPlace(parked.map_id or "", parked.cell, parked.facing, record=found[1])
    return FormulaPlace(found[0].id, found[1].position, found[1].pages[0].facing, record=found[1])


def _this(view: Viewpoint) -> FormulaPlace:
    if view.origin is None:
        raise FormulaError("“this” means something only in an event")
    entity = view.transaction.entity(view.origin.entity or "")
    return _standing(view, entity) if entity else FormulaPlace(view.origin.map_id, view.origin.position)


def _is_present(entity: MapEntity) -> bool:
    return isinstance(entity, Party) or (entity.page is not None and not entity.removed)


def _is_here(view: Viewpoint, spot: FormulaPlace) -> bool:
    if spot.entity:
        return spot.map_id == view.party.map_id and _is_present(spot.entity)
    is_gone = spot.record is not None and view.transaction.project.has(Kind.ENTITY, spot.record.id)
    game_map = view.transaction.project.maps.get(spot.map_id)
    return bool(
        spot.map_id == view.party.map_id and game_map and game_map.contains(spot.cell) and not is_gone
    )


def _entity_on(view: Viewpoint, spot: FormulaPlace) -> FormulaPlace:
    others = view.transaction.entities_at(spot.map_id, spot.cell)
    found = next((each for each in others if each.placement and _is_present(each) and not each.hidden), None)
    return _standing(view, found) if found else _NOWHERE


def _ahead(view: Viewpoint, spot: FormulaPlace) -> FormulaPlace:
    game_map = view.transaction.project.maps.get(spot.map_id)
    if game_map is None or spot.facing is None:
        return _NOWHERE
    return FormulaPlace(spot.map_id, game_map.beside(spot.cell, spot.facing), spot.facing)


def _on_screen(view: Viewpoint, spot: FormulaPlace) -> OrderedPair:
    """The middle of its lower edge, in the pixels that pictures go by. (0, 0) on another map."""
    transaction, party, tick = view.transaction, view.party, view.transaction.tick
    if spot.map_id != party.map_id:
        return OrderedPair(0, 0)
    game_map = transaction.project.maps[party.map_id]
    (width, height), screen = game_map.cell_size, transaction.project.settings.screen_size(game_map.cell_size)
    camera = camera_of(
        transaction.project, party, transaction.seats[view.seat].stage, game_map, tick, screen, 1
    )
    x, y = spot.cell.x * width, spot.cell.y * height
    if spot.entity:
        x, y = position_of(spot.entity, game_map, tick, 1)
        y -= height_of(spot.entity, game_map, tick, 1)
    middle = OrderedPair((camera.x + screen[0] // 2) // width, (camera.y + screen[1] // 2) // height)
    seen = game_map.nearest_image(spot.cell, middle)
    x, y = x + (seen.x - spot.cell.x) * width, y + (seen.y - spot.cell.y) * height
    return OrderedPair(x + width // 2 - camera.x, y + height - camera.y)


def _of_cell(read: Callable[..., Any], outside: object) -> Callable[..., Any]:
    """`read` takes the project, the map, the cell and the word's own values."""

    def reading(view: Viewpoint, spot: FormulaPlace, *values: object) -> Any:
        project = view.transaction.project
        game_map = project.maps.get(spot.map_id)
        return (
            read(project, game_map, spot.cell, *values)
            if game_map and game_map.contains(spot.cell)
            else outside
        )

    return reading


def _tile(project: Project, game_map: Map, cell: OrderedPair, number: float | None = None) -> int:
    # An exported game lacks the layers that neither show nor block. A shadow is no cell's tile.
    layers = [
        each
        for each in game_map.tiles
        if (each.in_game if each.depth is Depth.ABOVE_ACTORS else each.underfoot)
    ]
    if number is not None:
        layers = [each for place, each in enumerate(layers, 1) if place == whole(number)]
    else:
        layers = [each for each in layers if each.in_game or not each.values]
    top = next(filter(None, (each.cells.get(*cell) for each in reversed(with_planes(layers)))), 0)
    own = ground.tile_in(project, game_map, top)[0].number if top else None
    return top % (1 << FLIP_SHIFT) if own is None else own


def _passability(*where: Any) -> int:
    found = ground.ground_at(*where)
    return found.passability if found else SOLID


def _name(view: Viewpoint, record: Named | None) -> str:
    return name_in(language_of(view.transaction, view.seat), record) if record else ""


def _name_of_record(kind: Kind, view: Viewpoint, key: str) -> str:
    return _name(view, view.transaction.project.all_of(kind).get(key))


def _member(view: Viewpoint, key: str) -> Character | None:
    """One who is not in the party is as they left it, or as they would join."""
    party, project = view.party, view.transaction.project
    known = next((member for member in (*party.members, *party.reserve) if member.id == key), None)
    return known or (joined(project, project.characters[key]) if key in project.characters else None)


def _of_member(read: Callable[..., Any]) -> Callable[..., Any]:
    return lambda view, key, *values: read(member, *values) if (member := _member(view, key)) else 0


def _figure(name: str, view: Viewpoint, key: str) -> int:
    if (member := _member(view, key)) is None:
        return 0
    holder = member if name in _POINTS else equipped_statistics(view.transaction.project, member)
    return int(getattr(holder, _POINTS.get(name, name)))


def _statistic(view: Viewpoint, key: str, statistic: str) -> int:
    if (member := _member(view, key)) is None:
        return 0
    others = other_statistics(view.transaction.project, member)
    amounts = resources_of(view.transaction.project, others, member)
    if view.transaction.seats[view.seat].battle:
        amounts |= member.resources
    return amounts.get(statistic, others[own_key(statistic)])


def _suffers(view: Viewpoint, key: str, status: str) -> bool:
    member = _member(view, key)
    return member is not None and suffers(
        view.transaction.project, member.current_hp, member.ailments, status
    )


def _member_at(view: Viewpoint, place: float = 1) -> str:
    members = view.party.members
    return members[whole(place) - 1].id if 1 <= whole(place) <= len(members) else ""


def _random(view: Viewpoint, first: float, second: float) -> int:
    if view.roll is None:
        raise FormulaError("only a command can draw a random number; keep one in a variable")
    low, high = sorted((whole(first), whole(second)))
    return low + view.roll(high - low + 1)


def _key_name(view: Viewpoint, button: str) -> str:
    """A piece that has no player of its own is played from the first seat."""
    transaction = view.transaction
    seat = 0 if transaction.seats[view.seat].absent else view.seat
    language, terms = language_of(transaction, seat), transaction.project.settings.terms

    def term(name: str) -> str:
        text: str = getattr(terms, name)
        return language.translate(SETTINGS_CONTEXT, text) if language else text

    return name_of_key(transaction.seats[seat].hints, button, term)


def _key(only_fresh: bool, view: Viewpoint, name: str) -> bool:
    keys, before = view.transaction.inputs[view.seat], view.transaction.seats.before
    down = {"action": keys.action, "cancel": keys.cancel}
    down |= dict.fromkeys(keys.taps, True)
    if not only_fresh or name == "run":
        down |= dict.fromkeys(keys.held, True)
    was_held = view.seat < len(before) and before[view.seat].held is keys.direction
    if keys.direction and not (only_fresh and was_held):
        down |= {arrow: way in keys.direction.parts for arrow, way in ARROWS.items()}
    if name == "any":
        return any(is_down for key, is_down in down.items() if key != "run")
    return down.get(name, False)


def _own_switch(view: Viewpoint, letter: str) -> bool:
    if view.origin is None:
        raise FormulaError("own switches mean something only in an event")
    return view.transaction.switch(own_switch(view.origin.owner, letter))


def _timer(view: Viewpoint) -> int:
    timer = view.transaction.globals.timer
    return timer.seconds_left(view.transaction.tick) if timer else 0


def _timer_has(quality: str, view: Viewpoint) -> bool:
    return bool(getattr(view.transaction.globals.timer, quality, False))


def _fought(outcome: str, view: Viewpoint) -> int:
    counts = view.transaction.seats[view.seat].battles_fought
    return counts.get(outcome, 0) if outcome else sum(counts.values())


def _of_map(name: str, view: Viewpoint, key: str) -> int:
    return int(getattr(view.transaction.project.maps.get(key), name, 0))


def _stage_number(view: Viewpoint, key: str) -> int:
    quest = view.transaction.project.quests[key]
    stage = present_stage(view.transaction, quest)
    return quest.stages.index(stage) + 1 if stage else 0


_NAMED = (Kind.ITEM, Kind.MAP, Kind.VEHICLE, Kind.ABILITY, Kind.STATUS, Kind.QUEST)
# By the keys of `WORDS`. Each takes the viewpoint, what stands before its dot, and what is in its brackets.
READINGS: dict[str, Callable[..., Any]] = {
    "gold": lambda view: view.party.gold,
    "party_size": lambda view: len(view.party.members),
    "travel_power": lambda view: view.party.travel_power,
    "steps": lambda view: view.party.steps_taken,
    "battles": partial(_fought, ""),
    "victories": partial(_fought, "won"),
    "escapes": partial(_fought, "fled"),
    "saves": lambda view: view.transaction.globals.times_saved,
    "play_time": lambda view: (view.transaction.tick - view.transaction.globals.began) // TICKS_PER_SECOND,
    "timer": _timer,
    "timer_running": partial(_timer_has, "is_running"),
    "timer_ran_out": partial(_timer_has, "ran_out"),
    "random": _random,
    "held": partial(_key, False),
    "pressed": partial(_key, True),
    "key_name": _key_name,
    "own_switch": _own_switch,
    "distance": lambda _, one, other: one.cell.distance(other.cell),
    "party": lambda view: _standing(view, view.party),
    "this": _this,
    "cell": lambda view, x, y: FormulaPlace(view.party.map_id, OrderedPair(whole(x), whole(y))),
    "map": lambda view: view.party.map_id,
    **FIGHTER_READINGS,
    "leader": _member_at,
    "member": _member_at,
    "place.x": lambda _, spot: spot.cell.x,
    "place.y": lambda _, spot: spot.cell.y,
    "place.screen_x": lambda view, spot: _on_screen(view, spot).x,
    "place.screen_y": lambda view, spot: _on_screen(view, spot).y,
    "place.facing": lambda _, spot: spot.facing.value if spot.facing else "",
    "place.is_moving": lambda view, spot: bool(
        spot.entity and spot.entity.arrives_at > view.transaction.tick
    ),
    "place.is_here": _is_here,
    "place.ahead": _ahead,
    "place.entity": _entity_on,
    "place.name": lambda view, spot: _name(view, spot.record),
    "place.region": _of_cell(lambda _, game_map, cell: ground.region_at(game_map, cell), 0),
    "place.passability": _of_cell(_passability, SOLID),
    "place.tag": _of_cell(lambda *where: next(iter(ground.tags_at(*where)), ""), ""),
    "place.has_tag": _of_cell(lambda *given: given[3] in ground.tags_at(*given[:3]), False),
    "place.terrain_tag": _of_cell(ground.terrain_tag_at, 0),
    "place.tile": _of_cell(_tile, 0),
    "place.tile_on": _of_cell(_tile, 0),
    **{f"character.{name}": partial(_figure, name) for name in (*FIGURES, "experience")},
    "character.in_party": lambda view, key: view.party.has_member(key),
    "character.statistic": _statistic,
    "character.number": _of_member(lambda member: member.number),
    "character.is_a": _of_member(lambda member, key: member.character_class == key),
    "character.knows": _of_member(lambda member, key: key in member.abilities),
    "character.suffers": _suffers,
    "character.wears": _of_member(lambda member, key: key in member.equipment),
    "character.name": lambda view, key: _name(view, _member(view, key)),
    "item.count": lambda view, key: view.party.count_of(key),
    "item.in_bag": lambda view, key: view.party.items.get(key, 0),
    "item.price": lambda view, key: view.transaction.project.items[key].price,
    "vehicle.is_ridden": lambda view, key: bool(view.party.ride and view.party.ride.vehicle == key),
    "quest.stage": _stage_number,
    "quest.has_started": lambda view, key: standing(view.transaction, key) != NOT_STARTED,
    "quest.is_under_way": lambda view, key: standing(view.transaction, key) == UNDER_WAY,
    "quest.is_done": lambda view, key: standing(view.transaction, key) == DONE,
    "quest.has_failed": lambda view, key: standing(view.transaction, key) == FAILED,
    "map.id": lambda view, key: key,
    "map.width": partial(_of_map, "width"),
    "map.height": partial(_of_map, "height"),
    **{f"{kind}.name": partial(_name_of_record, kind) for kind in _NAMED},
}
