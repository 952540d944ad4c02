"""Keeps to an outcome's cues in real play, and makes a recording that does so to the tick."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any

from editor.analysis.prover.actions import ActionOutcome, PlayerAction
from editor.analysis.prover.background.cues import AwaitPhase, BattleTime, Dawdle, HeldAfter, TimedMove
from editor.analysis.prover.branch import Branch
from editor.analysis.prover.model import Model
from editor.analysis.prover.ticks import is_free
from editor.analysis.prover.timing.extension import Timing
from editor.analysis.prover.timing.schedule import Interval, TooLongError
from engine.model.geometry import Compass
from engine.model.recordings import Assume, Luck, RecordedStep, Recording
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.held_keys import held_for
from engine.session.replay.menu_driver import NOTHING, Keys, StuckError
from engine.state.copying import changed
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import GameState, Input
from engine.state.policy import PlaytestMarks
from engine.state.screens import END_SCREENS
from engine.state.transaction import Transaction

_LONGEST_WAIT = 4 * 60 * 60 * TICKS_PER_SECOND
_LONGEST_HOLD = 60_000
_TRIES = 20  # for a step, which a script in the background may get in the way of
CUES = (AwaitPhase, BattleTime, Dawdle, HeldAfter, TimedMove)


def without_assumptions(recording: Recording) -> Recording:
    """The same with every wanderer on the move, as in any game."""
    return recording.swap(steps=tuple(step for step in recording.steps if not isinstance(step, Assume)))


def _is_counting(state: GameState) -> bool:
    """A timer that has run out in a battle waits at 0 for its end."""
    timer = state.timer
    if timer is None or not timer.is_running:
        return False
    return timer.ticks_left(state.tick) > 0 or timer.in_battle != "goes_on" or not state.seats[0].battle


class Pilot:
    def __init__(
        self,
        model: Model,
        run: Playtest,
        see_through: Callable[[list[Any]], Keys],
        do: Callable[[PlayerAction], Keys],
    ) -> None:
        """`see_through` plays on with a list of answers until the party can move. `do` begins an action."""
        self._model, self._run, self._see_through, self._do = model, run, see_through, do
        self._timing = next(each for each in model.extensions if isinstance(each, Timing))
        self._time = 0
        self._pressed: list[tuple[int, Input]] = []  # each with the frame that it was pressed in
        self.was_needed = False  # anything has depended on a tick

    def noted(self, keys: Input | None) -> Input | None:
        """Call it with the keys of each tick. Returns them."""
        while self._pressed and self._pressed[-1][0] >= self._run.frame:
            self._pressed.pop()
        if keys:
            self._pressed.append((self._run.frame, keys))
        return keys

    def exact_steps(self) -> tuple[RecordedStep, ...]:
        """All that was played, key by key."""
        items: list[tuple[float, Input | RecordedStep]] = list(self._pressed)
        items += ((frame - 1, step) for frame, step in self._run.recorder.marked_steps())
        steps: list[RecordedStep] = []
        for item, same in groupby(item for _, item in sorted(items, key=lambda each: each[0])):
            count = len(list(same))
            if isinstance(item, Input):
                steps += (
                    held_for(item, min(_LONGEST_HOLD, count - done))
                    for done in range(0, count, _LONGEST_HOLD)
                )
            else:
                steps += [item] * count
        return tuple(steps)

    def as_searched(self, state: GameState, outcome: ActionOutcome, facts: tuple[Any, ...]) -> GameState:
        """With wanderers that are not followed where they were placed, and a cycle at the phase for all."""
        clocks, state = self._model.clocks, self._with_wanderers_at_home(state)
        if not outcome.spot or outcome.spot.where.racing or outcome.spot.where.held:
            return state
        if state.seats[0].busy or clocks.are_stopped(state):
            return state
        try:
            cycle = self._timing.steady_cycle(state, whatever_runs=True)
        except TooLongError:
            cycle = None
        return (
            self._timing.anchored(Branch(state), cycle, self._model.stated(state, facts)).state
            if cycle
            else state
        )

    def _with_wanderers_at_home(self, state: GameState) -> GameState:
        policy = self._model.situations.new_game.policy
        if state.policy.kind == policy.kind:
            return state
        game, relevance = (
            Transaction(self._model.project, changed(state, policy=policy)),
            self._model.relevance,
        )
        for entity in game.entities():
            is_left_alone = (
                entity.placement not in relevance.moving and entity.placement not in relevance.acted_on
            )
            if is_left_alone and entity.placed_at and entity.id not in state.parked:
                game.population.place(entity, entity.placed_at)
        return game.commit()

    def before(self, outcome: ActionOutcome) -> Keys:
        """Until the phase at which the action was tried."""
        for cue in (each for each in outcome.answers if isinstance(each, AwaitPhase)):
            assert isinstance(cue.interval, Interval)
            self.was_needed = True
            for _ in range(_LONGEST_WAIT):
                if is_free(self._run.state) and self._timing.schedule.is_at(
                    self._run.state, cue.interval, cue.left
                ):
                    break
                yield NOTHING
                yield from self._see_through([])
            else:
                raise StuckError("the right moment never comes")

    def during(self, cues: Sequence[Any], keys: Iterable[Input]) -> Keys:
        """The keys of an action and its scripts, with the pauses that the cues ask for."""
        run, began = self._run, self._run.state.tick
        dawdles = [each for each in cues if isinstance(each, Dawdle)]
        held = next((each.ticks for each in cues if isinstance(each, HeldAfter)), None)
        self.was_needed |= bool(dawdles) or held is not None
        pressing, battles = iter(keys), [each for each in cues if isinstance(each, BattleTime)]
        time_at_first, outwaits = self._time, any(each.runs_out for each in battles)
        self.was_needed |= outwaits
        while held is None or run.state.tick - began < held:
            if dawdles and run.state.seats[0].occupied and run.state.tick - began >= dawdles[0].since:
                for _ in range(dawdles.pop(0).until - (run.state.tick - began)):
                    self._time += 1
                    yield NOTHING
            elif (
                outwaits
                and (battle := run.state.seats[0].battle)
                and battle.round
                and _is_counting(run.state)
            ):
                yield Input(marks=PlaytestMarks(unhurried=True))
            elif (pressed := next(pressing, None)) is None:
                break
            else:
                yield from self._counted([pressed])
        in_battle = run.state.tick - began - (self._time - time_at_first)
        for _ in range(sum(each.ticks for each in battles) - in_battle if battles else 0):
            if not (is_free(run.state) and _is_counting(run.state)):
                break
            self.was_needed = True
            yield NOTHING

    def _counted(self, keys: Iterable[Input]) -> Keys:
        """A menu or a battle, in which the map stands still, takes no time."""
        for pressed in keys:
            was_away = self._run.state.seats[0].away
            yield pressed
            self._time += not (was_away and self._run.state.seats[0].away)

    def after(self, outcome: ActionOutcome) -> Keys:
        """The moves that follow the action."""
        moves = [each for each in outcome.answers if isinstance(each, TimedMove)]
        self._time, answers = 0, list[Any]()
        for move in moves:
            self.was_needed = True
            yield from self._make(move, answers)

    def _is_over(self) -> bool:
        return self._run.state.ending is not None or self._run.state.seats[0].first_menu in END_SCREENS

    def until_free(self, answers: list[Any]) -> Keys:
        """Until the tick in which a trial ends."""
        for _ in range(_LONGEST_WAIT):
            yield from self._see_through(answers)
            if is_free(self._run.state) or self._is_over():
                return
            yield NOTHING

    def _make(self, move: TimedMove, answers: list[Any]) -> Keys:
        run = self._run
        if move.early and (move.path or move.key):
            driver = run.driver
            run.seek(run.frame - 1)
            run.driver, self._time = driver, self._time - 1
        self._load_dice(move.answers)
        answers += (each for each in move.answers if not isinstance(each, (Luck, *CUES)))
        for way in move.path:
            yield from self._counted(self._step(way, answers))
        is_at_once = move.early and not move.path
        while self._time < move.at - is_at_once and not self._is_over():
            yield from self._counted([NOTHING])
            yield from self._counted(self.until_free(answers))

        def keys() -> Keys:
            if move.using:
                yield from self._do(move.using)
            elif move.key:
                yield move.key
            elif move.answers and any(isinstance(each, HeldAfter) for each in move.answers):
                yield NOTHING
            yield from self.until_free(answers)

        yield from self.during(move.answers, keys())

    def _step(self, way: Compass, answers: list[Any]) -> Keys:
        cell = self._run.state.party().current_location
        for _ in range(_TRIES):
            yield Input(direction=way, run=True)
            yield from self._see_through(answers)
            if self._run.state.party().current_location != cell:
                return

    def _load_dice(self, answers: Iterable[Any]) -> None:
        loaded: dict[str, tuple[int, ...]] = {}
        for luck in (each for each in answers if isinstance(each, Luck)):
            earlier = loaded.get(luck.stream, self._run.state.loaded_dice.get(luck.stream, ()))
            loaded[luck.stream] = (*earlier, *luck.results)
        for stream, results in loaded.items():
            self._run.grant(Luck(stream=stream, results=results))
