"""Plays one gesture out in the engine, through every answer and turn of chance, until the party is free."""

from collections.abc import Callable, Hashable, Iterator

from editor.analysis.prover.answers import Answers, variable_set_by
from editor.analysis.prover.background import Tops
from editor.analysis.prover.bounds import Bounds
from editor.analysis.prover.branch import Branch, IdleSince
from editor.analysis.prover.moving_doubts import routes_against_the_player
from editor.analysis.prover.relevance import Relevance
from engine.commands.effects import LeftOut
from engine.commands.flow import LONGEST_WAIT, Wait
from engine.commands.sound import PlaySound
from engine.model.project import Project
from engine.model.recordings import Luck
from engine.model.scripts import Command
from engine.rules.events.awaited_keys import awaited_keys
from engine.rules.loop import watched_tick
from engine.state.copying import changed
from engine.state.entities import TICKS_PER_SECOND, ticks_in
from engine.state.game import GameState, Input
from engine.state.notes import Note, Rolled, Running
from engine.state.transaction import Transaction

_MOST_TICKS, _MOST_IN_THE_BACKGROUND = 20_000, 1000
_AT_ONCE = TICKS_PER_SECOND // 2  # no player could get in between
_LONGEST_SHOW = 10 * TICKS_PER_SECOND  # of commands whose length is not in a field, such as animations
NOTHING, ACTION = Input(), Input(action=True)
_Essence = Callable[[GameState], Hashable]


class Trials:
    def __init__(
        self, project: Project, relevance: Relevance, bounds: Bounds, spend: Callable[[], None]
    ) -> None:
        """`spend` is called now and then, and may raise."""
        self._project, self._relevance, self._bounds, self._spend = project, relevance, bounds, spend
        self.timers: set[str] = set()
        self.restless: set[str] = set()
        self.midway: set[str] = set()  # scripts in the background that have come to rest below their top
        self.faults: set[str] = set()
        self.maps: set[str] = set()  # that the party has been on, if only during a script
        self.placeholders: set[str] = set()  # the scripts that have come to one
        self._left_out = {id(each.command) for each in relevance.every_footprint if each.has(LeftOut)}
        self._tops = Tops(relevance)
        self.answers = Answers(project, relevance, bounds, spend)

    def play(self, first: Branch, essence: _Essence) -> Iterator[Branch]:
        """Those that end with the party free, or in an ending. `essence` is what matters of a state."""
        waiting, seen = [first], dict[Hashable, object]()
        while waiting:
            self._spend()
            branch = waiting.pop()
            state, seat = branch.state, branch.state.seats[0]
            self.maps.add(state.party().map_id)
            # Once a script has proved restless the verdict is open, and only a walkthrough is left to find.
            patience = _AT_ONCE if self.restless else _MOST_IN_THE_BACKGROUND
            if state.ending is not None:
                yield branch
            elif branch.ticks > _MOST_TICKS or branch.in_the_background > patience:
                self.restless.update(t.origin.place(self._project) for t in seat.all_threads)
            elif seat.menus:
                if not _met_before(branch, essence, seen):
                    waiting += reversed(list(self.answers.to(branch)))
            elif branch.keys or not branch.ticks or not _is_free(state):
                # A loop that waits for luck would otherwise be followed for ever.
                lucky = branch.answers and isinstance(branch.answers[-1], Luck) and not state.loaded_dice
                if not (lucky and _met_before(branch, essence, seen)):
                    waiting += reversed(list(self._ticked(branch)))
            elif (resting := self._resting(branch, essence)) is not None:
                waiting += reversed(list(self._ticked(resting)))
            else:
                self.faults.update(map(str, state.faults))
                yield branch

    def _resting(self, branch: Branch, essence: _Essence) -> Branch | None:
        """None once the scripts in the background have had time to do all that they will."""
        state, threads = branch.state, branch.state.seats[0].parallel
        rest = branch.rest
        if rest and rest.stood != essence(state):
            if state.tick > rest.since + _AT_ONCE:
                self.timers.update(thread.origin.place(self._project) for thread in rest.threads)
            rest = None
        if not threads:
            return None
        rest = rest or IdleSince(state.tick, essence(state), threads)
        prints = (each for thread in threads for each in self._relevance.prints.of(thread.frames[0].block))
        longest = 4 + sum(2 + _longest_wait(self._project, each.command) for each in prints)
        if state.tick > rest.since + longest:
            # Only one that has gone all the way round is sure to be done, and to act as if started anew.
            unsure = [t for t in threads if self._tops.matters(t) and rest.rounds.count(t.run_key) < 2]
            if self.midway or not unsure:
                return None
            if state.tick > rest.since + 2 * longest + _LONGEST_SHOW:
                self.midway.update(thread.origin.place(self._project) for thread in unsure)
                return None
        if state.tick > rest.since + 3:
            wakes = [thread.waits_until for thread in threads if thread.waits_until > state.tick]
            state = changed(state, tick=min(wakes, default=state.tick))
        return branch._replace(state=state, rest=rest)

    def _ticked(self, branch: Branch) -> Iterator[Branch]:
        state, seat, keys = _hurried(branch.state), branch.state.seats[0], branch.keys
        if seat.busy:
            keys = ()  # the push has set something off, so the action key is not pressed after it
        pressed = keys[0] if keys and _is_free(state) else NOTHING
        if seat.occupied:
            pressed = ACTION
        elif seat.held is None and (awaited := awaited_keys(seat)):
            pressed = awaited
        game, rolls = Transaction(self._project, state, [pressed]), list[tuple[Rolled, Command | None]]()
        running: list[Command | None] = [None]
        rounds = list(branch.rest.rounds if branch.rest else ())

        def watch(_: int, note: Note) -> bool:
            if isinstance(note, Running):
                running[0] = note.command
                if id(note.command) in self._left_out:
                    self.placeholders.add(note.thread.origin.place(self._project))
                if (
                    branch.rest
                    and self._tops.is_at_its_top(note.thread)
                    and rounds.count(note.thread.run_key) < 2
                ):
                    rounds.append(note.thread.run_key)
            elif isinstance(note, Rolled):
                rolls.append((note, running[0]))
            # Just after a roll, so that branches which meet again are noticed.
            has_rolled = bool(rolls or (state.loaded_dice and not game.dice.loaded.rows))
            return isinstance(note, Running) and has_rolled

        after = watched_tick(game, watch)
        if rolls:
            (stream, results), command = rolls[0]
            for result in results[:1] if self._decides_nothing(stream, command) else results:
                self._spend()
                loaded = state.loaded_dice.set(stream, (*state.loaded_dice.get(stream, ()), result))
                luck = Luck(stream=stream, results=(result,))
                answers = *branch.answers, luck
                yield branch._replace(state=changed(state, loaded_dice=loaded), answers=answers)
        else:
            if self._relevance.has_timed_routes:
                self.timers.update(routes_against_the_player(self._relevance, after))
            left = keys[1:] if keys and pressed is keys[0] else keys
            unseen = branch.in_the_background + bool(seat.parallel and not seat.busy)
            rest = branch.rest and branch.rest._replace(rounds=tuple(rounds))
            yield branch._replace(
                state=after, keys=left, ticks=branch.ticks + 1, rest=rest, in_the_background=unseen
            )

    def _decides_nothing(self, stream: str, command: Command | None) -> bool:
        """Whether the command's roll goes only into looks, the gold, or a fact that does not matter."""
        if (
            command is None
            or not stream.startswith("script/")
            or command.blocks()
            or isinstance(command, Wait)
        ):
            return False
        own = self._relevance.prints.under(command)[0]
        is_harmless = own.impact in ("nothing", "facts") and not own.command.may_raise()
        return (is_harmless or bool(variable_set_by(command))) and not any(
            map(self._relevance.has, own.writes)
        )


def _longest_wait(project: Project, command: Command) -> int:
    if isinstance(command, Wait) and command.formula is not None:
        return ticks_in(LONGEST_WAIT)
    if isinstance(command, PlaySound):
        return command.ticks_to_wait(project)
    return ticks_in(getattr(command, "seconds", 0))


def _met_before(branch: Branch, essence: _Essence, seen: dict[Hashable, object]) -> bool:
    """Whether other answers have led to the same point."""
    seat = branch.state.seats[0]
    places = tuple((id(frame.block), frame.index) for thread in seat.all_threads for frame in thread.frames)
    arguments = tuple(frame.arguments for thread in seat.all_threads for frame in thread.frames)
    key = essence(branch.state), places, arguments, tuple((menu.name, menu.words) for menu in seat.menus)
    return seen.setdefault(key, branch.answers) != branch.answers


def _is_free(state: GameState) -> bool:
    still = state.party().ready_at <= state.tick and not any(e.forced_route for e in state.entities.values())
    has_arrived = state.seats[0].entered == state.party().map_id  # a tick after a step across a border
    return still and has_arrived and not state.seats[0].busy


def _hurried(state: GameState) -> GameState:
    """Past the ticks in which everything only waits."""
    seat = state.seats[0]
    if seat.occupied or seat.parallel:
        return state
    walkers = [entity.ready_at for entity in state.entities.values() if entity.forced_route]
    held = [seat.threads[0].waits_until] if seat.threads and not seat.threads[0].waits_for else []
    wake = min(walkers + held) if walkers else max([state.party().ready_at, *held])
    return changed(state, tick=wake) if wake > state.tick else state
