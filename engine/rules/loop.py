"""The game loop. It knows no kind of entity, and reads no clock."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from engine.commands.context import report_failure
from engine.model.geometry import Compass
from engine.model.project import Project
from engine.rules import controls, interpreter, watchdog
from engine.rules.entities.crossing import running_map_of
from engine.rules.entities.dispatch import Phase, describe, dispatch, needs_every_tick, only_thinks
from engine.rules.entities.movement import MoveRules, Refusal, RunningMap, rules_of
from engine.rules.entities.population import at_the_title, new_game, seated, settle
from engine.rules.events import defeat, encounters, triggers
from engine.rules.events.changing_pages import turn_changing_pages
from engine.rules.events.countdown import advance_timer
from engine.rules.hud import report_hud_faults
from engine.rules.options import take_sent_options
from engine.rules.scenery import advance_animations
from engine.state.entities import MapEntity, Party
from engine.state.game import GameState, Input, with_options_of
from engine.state.notes import Halt, Note
from engine.state.threads import Origin
from engine.state.transaction import Transaction
from engine.state.tuning import keep_in_tune, with_music_of


def step(project: Project, state: GameState, inputs: Iterable[Input] = ()) -> GameState:
    """The state one tick later: each seat's screens and scripts, then each entity by id."""
    return _tick(Transaction(project, state, inputs))


def watched_tick(transaction: Transaction, watcher: Callable[[int, Note], bool]) -> GameState:
    """`watcher` is told each note with its seat. If it returns True, the tick ends between two commands."""
    transaction.watcher = watcher
    try:
        return _tick(transaction)
    except Halt:
        settle(transaction)
        return transaction.commit()
    finally:
        transaction.watcher = None  # or the two would wait for the cycle collector


def _tick(transaction: Transaction) -> GameState:
    take_sent_options(transaction)
    if error := transaction.attempt(rules_of(transaction.project).referee, transaction):
        report_failure(transaction, "Move rules", error)
    for seat in range(len(transaction.seats)):
        if troop := transaction.inputs[seat].marks.meet:
            encounters.meet(transaction, transaction.party(seat), troop)
        if error := transaction.attempt(controls.read_keys, transaction, seat):
            # A screen that fails would fail again at every tick.
            report_failure(transaction, _place(transaction, transaction.party(seat)), error)
            transaction.seats.change(seat, prompt=None, menus=(), battle=None)
        interpreter.run_scripts(transaction, seat)
    if timer := transaction.globals.timer:
        settle(transaction)  # its event waits for an autorun whose page has just turned
        advance_timer(transaction, timer)
    settle(transaction)
    turn_changing_pages(transaction)
    triggers.start_automatic(transaction)
    for seat in range(len(transaction.seats)):
        defeat.end_game_if_defeated(transaction, seat)
    watched = {party.map_id for party in transaction.parties() if not transaction.seats[party.seat].away}
    policy = transaction.globals.policy
    lets_decide = policy.lets_decide
    for entity in transaction.population.ready(or_behaving=needs_every_tick):
        if entity.map_id not in watched:
            continue
        if not lets_decide(entity) and not entity.forced_route and only_thinks(entity.behaviours):
            continue
        if error := transaction.attempt(_update, transaction, entity):
            report_failure(transaction, _place(transaction, entity), error)
    settle(transaction)
    for seat in range(len(transaction.seats)):
        watchdog.watch_hold(transaction, seat)
        if policy.plays_music():
            keep_in_tune(transaction, seat)
    if transaction.project.hud:
        report_hud_faults(transaction)
    if transaction.globals.scenery.animations:
        advance_animations(transaction)
    state = transaction.commit(ticks=1)
    request = state.seats[0].request
    return _restarted(transaction.authored, state) if request and request.action == "restart" else state


def _restarted(project: Project, state: GameState) -> GameState:
    """A new game at its title, for the same players."""
    present = {number for number, seat in enumerate(state.seats) if not seat.absent}
    fresh = seated(project, new_game(project, len(state.seats), state.seed + state.tick), present)
    kept = ("tick", "language", "language_chosen", "slots", "exchanges_files", "playtest")
    fresh = with_options_of(state, fresh)
    title = at_the_title(replace(fresh, **{name: getattr(state, name) for name in kept}))
    return with_music_of(state, title)


def _update(transaction: Transaction, entity: MapEntity) -> None:
    if (now := transaction.entity(entity.id)) and now.ready_at <= transaction.tick:
        if isinstance(now, Party):
            watchdog.end_hold_if_free(transaction, now.seat)
        dispatch(transaction, Phase.READY, entity.id)
    if needs_every_tick(entity.behaviours):
        dispatch(transaction, Phase.UPDATE, entity.id)


def _place(transaction: Transaction, entity: MapEntity) -> str:
    origin = Origin(describe(transaction, entity), entity.map_id, entity.current_location, entity.id)
    return origin.place(transaction.project)


def move(
    project: Project, state: GameState, actor: MapEntity, direction: Compass, rules: MoveRules | None = None
) -> tuple[GameState, Refusal | None]:
    """Put one move through the pipeline, with no tick passing. The refusal is None if the actor moved."""
    transaction = Transaction(project, state)
    world = RunningMap(transaction, actor.map_id, rules) if rules else running_map_of(transaction, actor)
    refusal = world.move(actor, direction)
    settle(transaction)
    return transaction.commit(), refusal
