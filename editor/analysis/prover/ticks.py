"""One tick of a trial, in each way that chance can fall, and past the ticks in which nothing can happen."""

from collections.abc import Callable, Iterator

from editor.analysis.prover.answers import variable_set_by
from editor.analysis.prover.background.clocks import NEVER, Clocks, place_of
from editor.analysis.prover.branch import Branch
from editor.analysis.prover.placeholders import PlaceholderWatch
from editor.analysis.prover.relevance import Relevance
from engine.commands import effects
from engine.commands.flow import Wait
from engine.model.project import Project
from engine.model.recordings import Luck
from engine.model.scripts import Command, Trigger
from engine.rules.entities.dispatch import Phase, dispatch
from engine.rules.entities.population import settle
from engine.rules.events.awaited_keys import awaited_keys
from engine.rules.loop import watched_tick
from engine.state.copying import changed
from engine.state.game import GameState, Input
from engine.state.notes import Note, Rolled, Running
from engine.state.transaction import Transaction

NOTHING, ACTION = Input(), Input(action=True)
_MOST_ROLLS = 24  # in one tick
_BY_THE_CELL = (effects.Boards, effects.Disembarks, effects.MovesEntity, effects.Spawns)


def can_move(state: GameState) -> bool:
    """Whether the next tick gives the party its keys, unless something starts by itself in it."""
    party, seat = state.party(), state.seats[0]
    has_arrived = seat.entered == party.map_id  # a tick after a step across a border
    return party.ready_at <= state.tick and has_arrived and not (party.forced_route or seat.busy)


def is_free(state: GameState) -> bool:
    """Whether it can move, and the scripts that held it have let go."""
    return state.seats[0].hold is None and can_move(state)


class Ticks:
    def __init__(
        self, project: Project, relevance: Relevance, clocks: Clocks, spend: Callable[[], None]
    ) -> None:
        self._project, self._relevance, self._clocks, self._spend = project, relevance, clocks, spend
        self.placeholders = PlaceholderWatch(relevance)
        prints = relevance.every_footprint
        self._by_cell = {id(each.command) for each in prints if any(map(_goes_by_the_cell, each.effects))}
        self._by_cell |= relevance.by_the_cell
        holders = relevance.holders.values()
        self._counting = {id(each.command) for h in holders for each in h.prints if relevance.counts(h, each)}

    def after(
        self, branch: Branch, is_quiet: bool, held: Input | None = None
    ) -> Iterator[tuple[Branch, bool]]:
        """Each with whether the tick changed nothing, as `is_quiet` says of the last.

        Where it comes to a roll, it gives the same tick again with the dice loaded for each result.
        Dialogues are read on at once, unless other keys are `held`.
        """
        seat, keys = branch.state.seats[0], branch.keys
        if seat.busy:
            keys = ()  # the push has set something off, so the action key is not pressed after it
        state = branch.state
        if (held or not seat.occupied) and (held or branch.ticks):
            state = self._hurried(state, is_quiet)
            if state is not branch.state and not keys and is_free(state):
                yield branch._replace(state=state, had_a_turn=False), is_quiet
                return
        pressed = keys[0] if keys and can_move(state) else NOTHING
        if held:
            pressed = held
        elif seat.occupied:
            pressed = ACTION
        elif seat.held is None and (awaited := awaited_keys(seat)):
            pressed = awaited
        game, rolls = Transaction(self._project, state, [pressed]), list[tuple[Rolled, Command | None]]()
        running: list[Running] = []

        def watch(_: int, note: Note) -> bool:
            if isinstance(note, Rolled):
                rolls.append((note, running[-1].command if running else None))
            if not isinstance(note, Running):
                return False
            # Just after a script's roll, so that branches which meet again are noticed.
            has_rolled = bool(state.loaded_dice and not game.dice.loaded.rows)
            if rolls or (has_rolled and note.thread.trigger is not Trigger.PARALLEL):
                return True
            running.append(note)
            return False

        after = watched_tick(game, watch)
        if rolls:
            yield from ((each, False) for each in self._loaded(branch._replace(state=state), *rolls[0]))
            return
        asked = [note for note in running if note.thread.trigger is not Trigger.PARALLEL]
        following = branch._replace(
            state=after,
            keys=keys[1:] if keys and pressed is keys[0] else keys,
            ticks=branch.ticks + 1,
            had_a_turn=pressed is NOTHING and after.party().ready_at < after.tick,
            has_run=branch.has_run or bool(asked),
            has_counted=branch.has_counted or any(id(note.command) in self._counting for note in asked),
            by_cell=branch.by_cell or any(id(note.command) in self._by_cell for note in running),
        )
        following = self.placeholders.after_a_tick(following, running)
        yield following, not state.loaded_dice and pressed is NOTHING and _is_unchanged(state, after)

    def _loaded(self, branch: Branch, roll: Rolled, command: Command | None) -> Iterator[Branch]:
        state, (stream, results) = branch.state, roll
        is_idle = self._decides_nothing(stream, command)
        if not is_idle and sum(map(len, state.loaded_dice.values())) >= _MOST_ROLLS:
            is_idle, branch = True, branch._replace(doubt="a script in the background rolls too many dice")
        is_a_rest = stream == "wander" and len(results) == 2 and results[0] > results[1]
        if is_a_rest and not (self._clocks.threads(state) or self._clocks.timer(state)):
            is_idle = True  # with no clock to beat, the longest leaves the party every choice
        for result in results[:1] if is_idle else results:
            self._spend()
            loaded = state.loaded_dice.set(stream, (*state.loaded_dice.get(stream, ()), result))
            answers = *branch.answers, Luck(stream=stream, results=(result,))
            yield branch._replace(state=changed(state, loaded_dice=loaded), answers=answers)

    def _decides_nothing(self, stream: str, command: Command | None) -> bool:
        """Whether the command's roll goes only into looks, or a fact that does not matter."""
        if command is None or not stream.startswith("script/"):
            return False
        if command.blocks() or isinstance(command, Wait):
            return False
        own = self._relevance.prints.under(command)[0]
        is_harmless = own.impact in ("nothing", "facts") and not own.command.may_raise()
        return (is_harmless or bool(variable_set_by(command))) and not any(
            map(self._relevance.has, own.writes)
        )

    def _hurried(self, state: GameState, is_quiet: bool) -> GameState:
        """Past the ticks in which everything only waits."""
        seat, party, now = state.seats[0], state.party(), state.tick
        is_watched = self._project.settings.event_rules.stops_endless_scripts
        if state.loaded_dice or (is_watched and seat.hold and seat.hold.situations.stale_ticks):
            return state  # the engine is counting how long a script repeats itself
        if seat.threads and seat.hold is None:
            return state  # and has yet to note since when
        own = [entity.ready_at for entity in state.entities.values() if entity.forced_route]
        if seat.occupied:
            pass
        elif seat.threads and not seat.threads[0].waits_for:
            own.append(max(seat.threads[0].waits_until, 0 if party.forced_route else party.arrives_at))
        elif not (seat.threads or party.forced_route):
            own.append(party.ready_at)
        elif not own:
            return state
        if any(tick <= now for tick in own) or seat.entered != party.map_id:
            return state
        others = [tick for tick in self._clocks.wakes(state) if tick < NEVER // 2]
        is_polled = any(thread.waits_for for thread in seat.parallel) or self._clocks.is_watched(state)
        if not is_quiet and (is_polled or any(tick <= now for tick in others)):
            return state
        return changed(state, tick=min((tick for tick in (*own, *others) if tick > now), default=now))

    def sooner(self, branch: Branch, keys: Input) -> Branch:
        """With the keys down already in the last tick, in which the party `had_a_turn`."""
        state = branch.state
        game = Transaction(self._project, changed(state, tick=state.tick - 1), [keys])
        game.attempt(dispatch, game, Phase.READY, state.party().id)
        settle(game)
        return Branch(game.commit(ticks=1), ticks=1, doubt=branch.doubt)


def _goes_by_the_cell(effect: effects.CommandEffect) -> bool:
    if isinstance(effect, effects.ChangesCell):
        return effect.marker is None
    if isinstance(effect, effects.Walks) and effect.steps:
        return any(step.moves for step in effect.steps)
    return isinstance(effect, _BY_THE_CELL) or (
        isinstance(effect, effects.MovesPartyAnywhere) and not effect.map
    )


def _is_unchanged(before: GameState, after: GameState) -> bool:
    if after.tick != before.tick + 1 or after.entities is not before.entities:
        return False
    if (after.switches, after.variables, after.timer) != (before.switches, before.variables, before.timer):
        return False
    old, new = before.seats[0].all_threads, after.seats[0].all_threads
    return (
        after.alterations is before.alterations
        and len(old) == len(new)
        and all(
            one is other
            or (
                place_of(one) == place_of(other)
                and other.waits_until <= after.tick
                and one.waits_until <= before.tick
            )
            for one, other in zip(old, new, strict=True)
        )
    )
