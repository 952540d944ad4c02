"""The one move pipeline, for any tile game."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from engine.model.geometry import STRAIGHT, Compass, OrderedPair
from engine.model.ground import can_stand, ground_allows, ground_at, is_ladder
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.rules.entities.dispatch import Phase, describe, dispatch
from engine.rules.events.pages import active_page, active_seat, event_origin
from engine.state.entities import MapEntity, Party
from engine.state.followers import follower_cells, following_members, trail_after_step
from engine.state.policy import NO_MARKS, PlaytestMarks
from engine.state.rides import get_off, is_flying, keeps_to_its_tiles, ridden, steps_ashore
from engine.state.transaction import Transaction


class Move(NamedTuple):
    """One attempted step. `source` need not be where the actor stands, so paths can be planned ahead."""

    transaction: Transaction
    map: Map
    actor: MapEntity
    source: OrderedPair
    direction: Compass

    @property
    def target(self) -> OrderedPair:
        return self.map.beside(self.source, self.direction)


class MoveStage(Enum):
    """The four places at which a move can be refused."""

    PREREQUISITES = "prerequisites"
    DIAGONAL = "diagonal"
    TARGET_EXISTS = "target exists"
    CAN_ENTER = "can enter"


class Refusal(NamedTuple):
    stage: MoveStage
    reason: str


Check = Callable[[Move], str | None]  # pure; gives the reason for refusing, or None
Effect = Callable[[Move], None]
RefusalHandler = Callable[[Move, Refusal], None]


def stands_ready(move: Move) -> str | None:
    """Refuses a mover that is in mid-step, or is being talked to."""
    if move.actor.arrives_at > move.transaction.tick:
        return "it is still on its way to the last cell"
    if move.actor.partners and not move.actor.forced_route:
        return "it is in the middle of an interaction"
    return None


def no_diagonals(move: Move) -> str | None:
    return "this game has no diagonal steps"


def within_the_map(move: Move) -> str | None:
    return None if move.map.contains(move.target) else "the map ends there"


def _cell_exists(move: Move) -> str | None:
    target = move.target
    if not move.map.contains(target):
        return within_the_map(move)
    if ground_at(move.transaction.project, move.map, target) or move.actor.options.through:
        return None
    return None if is_flying(move.transaction.project, move.actor) else "nothing is painted there"


def _goes_ashore(move: Move) -> bool:
    transaction, game_map, actor, source, way = move
    return isinstance(actor, Party) and steps_ashore(transaction.project, game_map, actor, source, way)


def _is_in_a_wall(move: Move) -> bool:
    is_on_the_map = move.map.contains(move.source)  # or else it comes across a border
    return is_on_the_map and not can_stand(
        move.transaction.project, move.map, move.source, move.actor.travel_power
    )


def open_and_free(move: Move) -> str | None:
    """Refuses by the ground, a vehicle's tags, and whoever is solid there."""
    project, actor = move.transaction.project, move.actor
    vehicle = ridden(project, actor)
    if vehicle and vehicle.flies:
        return None
    if not _goes_ashore(move):
        if reason := ground_allows(project, move.map, move.source, move.direction, actor.travel_power):
            return reason
        if vehicle and not keeps_to_its_tiles(project, move.map, vehicle, move.target):
            return f"{vehicle.name} keeps to tiles tagged {' or '.join(vehicle.tags)}"
        if project.settings.walls_hold and not vehicle and _is_in_a_wall(move):
            return "it stands on a cell that it could not enter"
    return someone_in_the_way(move)


def someone_in_the_way(move: Move) -> str | None:
    """Refuses by whoever is solid there."""
    transaction, actor = move.transaction, move.actor
    can_be_blocked = actor.solid and not actor.hidden
    if can_be_blocked and (other := transaction.population.blocker_at(move.map.id, move.target, actor)):
        walker = other.control.roams and not isinstance(other, Party)
        if not (walker and transaction.globals.policy.steps_aside(other, _marks(move))):
            return f"{describe(transaction, other)} stands there"
    if can_be_blocked and transaction.project.settings.walkers_keep_clear and _is_kept_clear(move):
        return "walkers keep clear of that cell"
    if actor.placement and transaction.project.settings.event_rules.entities_block_each_other:
        return _any_event_in_the_way(move)
    return None


def _any_event_in_the_way(move: Move) -> str | None:
    transaction, cell = move.transaction, move.target
    for other in transaction.entities_at(move.map.id, cell):
        is_there = other.page is not None and not (other.hidden or other.options.through)
        steps_aside = other.control.roams and transaction.globals.policy.steps_aside(other, NO_MARKS)
        if is_there and other.id != move.actor.id and not steps_aside:
            return f"{describe(transaction, other)} stands there"
    for event in move.map.events_at(cell):
        seat = active_seat(transaction, move.map.id) or 0
        if active_page(transaction, seat, event_origin(event, move.map.id, cell), event.pages) is not None:
            return f"“{event.label}” is there"
    return None


def _is_kept_clear(move: Move) -> bool:
    """Only of those who roam of their own accord, so no script or player is ever held up by it."""
    transaction, actor = move.transaction, move.actor
    if isinstance(actor, Party) or actor.forced_route or not actor.control.roams:
        return False
    for other in transaction.entities_at(move.map.id, move.target):
        if other.page is not None and not (other.hidden or other.options.through):
            return True
    for party in transaction.parties():
        count = len(following_members(transaction.project, party))
        if party.map_id == move.map.id and move.target in follower_cells(party, count):
            return True
    return False


def _marks(move: Move) -> PlaytestMarks:
    return move.transaction.inputs[move.actor.seat].marks if isinstance(move.actor, Party) else NO_MARKS


def turn(move: Move) -> None:
    if move.actor.facing is not move.direction and not move.actor.options.direction_fix:
        move.transaction.change(move.actor, facing=move.direction)


def climbs(project: Project, game_map: Map, actor: MapEntity, cell: OrderedPair) -> bool:
    """Whether a step onto the cell leaves it facing north, whichever way it came."""
    return is_ladder(project, game_map, cell) and not (actor.options.direction_fix or ridden(project, actor))


def _relocate(move: Move) -> None:
    actor, target = move.actor, move.target
    if isinstance(actor, Party):
        if _goes_ashore(move):
            actor = get_off(move.transaction, actor)
        if followers := following_members(move.transaction.project, actor):
            trail = trail_after_step(actor, target, len(followers), move.transaction.tick)
            move.transaction.change(actor, trail=trail)
        elif actor.trail:
            move.transaction.change(actor, trail=None)
    move.transaction.population.slide(actor, target)
    if (
        climbs(move.transaction.project, move.map, actor, target)
        and actor.facing is not move.direction.opposite
    ):
        move.transaction.change(actor, facing=Compass.NORTH)  # but not one who steps backwards


def announce(move: Move) -> None:
    dispatch(move.transaction, Phase.MOVED, move.actor.id)


def bump(move: Move, refusal: Refusal) -> None:
    """Turns the mover towards the cell, and tells its behaviours."""
    turn(move)
    tell_of_bump(move)


def tell_of_bump(move: Move) -> None:
    dispatch(move.transaction, Phase.BUMPED, move.actor.id, move.target)


class Entrant(NamedTuple):
    """A party that a game's own rules bring in."""

    start: str | None  # a marker, or None for the party's start
    passes_walls: bool


def nothing(*_: object) -> None:
    """For a stage that a game has no use for."""


@dataclass(frozen=True, kw_only=True)
class MoveRules:
    """A game's way of moving: the stages in their order, then one handler for each refusal."""

    prerequisites_met: Check = stands_ready
    diagonal_allowed: Check = no_diagonals  # asked of diagonal steps only
    target_exists: Check = _cell_exists
    pre_move: Effect = turn
    can_enter: Check = open_and_free
    ignores_boundaries: Callable[[Move], bool | None] = nothing
    move: Effect = _relocate
    consequences: Effect = announce
    post_move: Effect = nothing

    on_prerequisites_unmet: RefusalHandler = nothing
    on_diagonal_refused: RefusalHandler = nothing
    on_target_missing: RefusalHandler = bump
    on_entry_refused: RefusalHandler = bump

    referee: Callable[[Transaction], None] = nothing  # opens each tick, in a game that is played in turns
    entrants: Callable[[Project], tuple[Entrant, ...]] = lambda project: ()  # for reachability to start from

    def check_approach(self, move: Move) -> Refusal | None:
        """The checks that come before the mover turns."""
        if reason := self.prerequisites_met(move):
            return Refusal(MoveStage.PREREQUISITES, reason)
        if move.direction.diagonal and (reason := self.diagonal_allowed(move)):
            return Refusal(MoveStage.DIAGONAL, reason)
        if reason := self.target_exists(move):
            return Refusal(MoveStage.TARGET_EXISTS, reason)
        return None

    def check_entry(self, move: Move) -> Refusal | None:
        """The check that comes after it has turned."""
        reason = self.can_enter(move)
        if not reason or move.actor.options.through:
            return None
        passes = self.ignores_boundaries(move) or _marks(move).through_walls
        return None if passes else Refusal(MoveStage.CAN_ENTER, reason)

    def handler_for(self, stage: MoveStage) -> RefusalHandler:
        return {
            MoveStage.PREREQUISITES: self.on_prerequisites_unmet,
            MoveStage.DIAGONAL: self.on_diagonal_refused,
            MoveStage.TARGET_EXISTS: self.on_target_missing,
            MoveStage.CAN_ENTER: self.on_entry_refused,
        }[stage]


MOVE_RULES = {"walking": MoveRules()}


def register_move_rules(name: str, rules: MoveRules) -> None:
    """A project whose settings give this name is played by these rules."""
    if name in MOVE_RULES:
        raise ValueError(f"move rules named “{name}” are already registered")
    MOVE_RULES[name] = rules


def rules_of(project: Project) -> MoveRules:
    """Rules that nobody has registered cannot be asked, and count as plain."""
    return MOVE_RULES.get(project.settings.move_rules) or MOVE_RULES["walking"]


def is_played_in_turns(project: Project) -> bool:
    return rules_of(project).referee is not nothing


class RunningMap:
    """A map with its live entities."""

    def __init__(self, transaction: Transaction, map_id: str, rules: MoveRules | None = None) -> None:
        self.transaction = transaction
        self.map = transaction.project.maps[map_id]
        self.rules = rules or MOVE_RULES[transaction.project.settings.move_rules]

    @property
    def name(self) -> str:
        return self.map.name

    @property
    def tiles(self) -> tuple[Layer, ...]:
        return self.map.tiles

    @property
    def actors(self) -> list[MapEntity]:
        return [entity for entity in self.transaction.entities() if entity.map_id == self.map.id]

    @property
    def directions(self) -> tuple[Compass, ...]:
        """Those that are worth trying."""
        return STRAIGHT if self.rules.diagonal_allowed is no_diagonals else tuple(Compass)

    def under(self, rules: MoveRules) -> "RunningMap":
        """The same map, with other stages for its moves."""
        return RunningMap(self.transaction, self.map.id, rules)

    def check(
        self, actor: MapEntity, direction: Compass, source: OrderedPair | None = None
    ) -> Refusal | None:
        """Why the move would be refused. Changes nothing."""
        move = Move(self.transaction, self.map, actor, source or actor.current_location, direction)
        return self.rules.check_approach(move) or self.rules.check_entry(move)

    def move(self, actor: MapEntity, direction: Compass, source: OrderedPair | None = None) -> Refusal | None:
        """Run the pipeline, as from the `source` if one is given. Returns None if the actor moved."""
        rules, transaction = self.rules, self.transaction
        actor = transaction.entity(actor.id) or actor

        def attempt() -> Move:
            # Each stage sees the actor as the stages before have left it.
            now = transaction.entity(actor.id) or actor
            return Move(transaction, self.map, now, source or actor.current_location, direction)

        refusal = rules.check_approach(attempt())
        if refusal is None:
            rules.pre_move(attempt())
            refusal = rules.check_entry(attempt())
        if refusal:
            rules.handler_for(refusal.stage)(attempt(), refusal)
            return refusal
        for stage in (rules.move, rules.consequences, rules.post_move):
            stage(attempt())
        return None
