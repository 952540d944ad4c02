"""Follows a recording's steps, and says where the game first went another way."""

from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from engine.commands.conditions import IsOnMap, why_not
from engine.commands.context import CommandError, ScriptContext
from engine.model.project import Project
from engine.model.recordings import (
    Assume,
    Combat,
    Earn,
    HoldKeys,
    Linger,
    Luck,
    OpenMenu,
    Pick,
    PressKeys,
    RecordedStep,
    Recording,
    SetOff,
    Teleport,
    TypeIn,
    Walk,
)
from engine.model.scripts import Condition, Trigger
from engine.rules.entities.population import CannotStartError
from engine.rules.events.awaited_keys import pressing
from engine.rules.menus.asking import TYPED_INTO
from engine.rules.modes import mode_of
from engine.session.playtesting.endings import heading_now
from engine.session.playtesting.playtest import Playtest
from engine.session.playtesting.step_words import step_words
from engine.session.replay.held_keys import input_of
from engine.session.replay.menu_driver import ACTION, NOTHING, Keys, MenuDriver, StuckError
from engine.session.replay.navigator import Navigator
from engine.state.entities import TICKS_PER_SECOND, ticks_in
from engine.state.game import Input
from engine.state.notes import KeyHeard, Started
from engine.state.policy import PlaytestMarks
from engine.state.screens import END_SCREENS
from engine.state.threads import Origin
from engine.state.transaction import Transaction
from engine.storage.progress import Progress, no_progress

_LONGEST_STEP = 30 * 60 * TICKS_PER_SECOND
_MOST_TRIES = 400
_MOST_UNHEARD = 20  # presses for a script in the background
_PATIENCE = 10 * TICKS_PER_SECOND


@lru_cache(64)  # nearly every tick has one of a few
def _calm(keys: Input) -> Input:
    return replace(keys, marks=replace(keys.marks, calm=True))


class Deviation(NamedTuple):
    frame: int
    step: int  # counted from 0; the number of steps stands for the expectations
    cause: str
    missing: Condition | None = None

    def words(self, project: Project, recording: Recording) -> str:
        if self.step >= len(recording.steps):
            return f"At the end, {self.cause}."
        return f"Step {self.step + 1}, {step_words(project, recording.steps[self.step])}: {self.cause}."


class Replayer:
    """Drives a playtest. Once `done`, `failures` is empty, or begins with where it first went another way."""

    def __init__(self, run: Playtest, recording: Recording, leisurely: bool = False) -> None:
        self.run, self.recording = run, recording
        self.step = 0
        self.done = False
        self.failures: list[Deviation] = []
        self._screens, self._navigator = MenuDriver(run, leisurely), Navigator(run, leisurely)
        self._deviations: list[Deviation] = []
        self._fired: list[str] = []  # what has started, and is not yet accounted for by a step
        self._owed: list[tuple[int, Condition]] = []
        self._heard: set[str] = set()  # the keys that scripts found down in the last tick
        self._step_began = 0
        self._is_exact = False  # the last keys were held for a number of ticks, so that none may be added
        self._keys = self._play()
        run.driver = self

    def keys(self) -> Input | None:
        """None once it is `done`."""
        started = (note.thread for note in self.run.notes if isinstance(note, Started))
        self._fired += (thread.frames[0].source for thread in started)
        self._heard = {note.key for note in self.run.notes if isinstance(note, KeyHeard)}
        self.run.notes = []
        try:
            if self.run.frame > self._step_began + _LONGEST_STEP:
                raise StuckError("it does not come to an end")
            keys = mode_of(self.run.state).keys_between_turns(self.run.state) or next(self._keys, None)
        except (StuckError, CommandError) as error:
            self.fail(str(error))
            return None
        self.done = keys is None
        return keys and _calm(keys)

    def fail(self, cause: str) -> None:
        """Of earlier deviations, one that has since come right is not to blame."""
        earlier = self._deviations
        lasting = [d for d in earlier if isinstance(d.missing, IsOnMap | None) or self._lacks(d.missing)]
        self.failures = [*lasting[:1], Deviation(self.run.frame, self.step, cause)]
        self.done, self.run.driver = True, None

    def _lacks(self, condition: Condition) -> str | None:
        party = self.run.state.party()
        origin = Origin("", party.map_id, party.current_location, "")
        return why_not(condition, ScriptContext(Transaction(self.run.project, self.run.state), 0, origin))

    def _deviate(self, step: int, cause: str, missing: Condition | None = None) -> None:
        self._deviations.append(Deviation(self.run.frame, step, cause, missing))

    def _play(self) -> Keys:
        steps = self.recording.steps
        while self.step < len(steps) and isinstance(steps[self.step], Assume | Luck | Earn):
            self.run.grant(steps[self.step])
            self._owed += ((self.step, condition) for condition in steps[self.step].after)
            self.step += 1
        if not any(isinstance(step, HoldKeys) for step in steps[self.step : self.step + 1]):
            yield NOTHING  # in which a map's own scripts start
        while self.step < len(steps):
            self._step_began, step = self.run.frame, steps[self.step]
            yield from self._do(step)
            self._owed += ((self.step, condition) for condition in step.after)
            self.step += 1
        if not self._is_exact:
            yield from self._settle(fights=True)
        self._take_stock()
        self._judge()

    def _judge(self) -> None:
        wanted, reached = self.recording.ending, self.run.state.ending
        if wanted is not None and reached is None:
            raise StuckError("no ending was reached")
        if wanted and wanted != reached and (now := heading_now(self.run.project, self.recording)) != reached:
            raise StuckError(f"the ending is “{reached}”, and not “{now}”")
        if lacking := list(filter(None, map(self._lacks, self.recording.expects))):
            raise StuckError(f"this does not hold: {' and '.join(lacking)}")

    def _take_stock(self) -> None:
        latest = {fact.model_dump_json(exclude={"on"}): (step, fact) for step, fact in self._owed}
        maps = [entry for entry in latest.values() if isinstance(entry[1], IsOnMap)]
        for step, condition in latest.values():
            if (step, condition) not in maps[:-1] and (lacking := self._lacks(condition)):
                self._deviate(step, f"this held afterwards, and no longer does: {lacking}", condition)
        self._owed = []

    def _settle(self, fights: bool) -> Keys:
        """Until the party is free, or a menu or, unless it `fights`, a battle waits for the player."""
        screens = self._screens
        while True:
            seat, state = screens.seat, self.run.state
            is_held = seat.busy or state.party().forced_route or state.party().ready_at > state.tick
            if seat.battle and fights:
                yield from screens.fight()
            elif is_held and not (seat.battle or seat.menus) and state.ending is None:
                yield from screens.read_on()
            else:
                return

    def _be_free(self) -> Keys:
        yield from self._settle(fights=True)
        self._take_stock()
        if self._screens.seat.menus:
            raise StuckError(self._held_by())

    def _held_by(self) -> str:
        name = self._screens.seat.menus[-1].name
        if name in END_SCREENS:
            return "the game is over" if name == "game_over" else "the game has already ended"
        return f"the game waits for an answer that the recording lacks: {self._screens.offered()}"

    def _do(self, step: RecordedStep) -> Keys:
        self._is_exact = isinstance(step, HoldKeys) or (self._is_exact and step.marked)
        match step:
            case HoldKeys():
                yield from [input_of(step)] * step.ticks
            case Walk():
                yield from self._walk(step)
            case SetOff():
                yield from self._set_off(step)
            case Pick() | TypeIn():
                yield from self._answer(step)
            case Combat():
                yield from self._fight(step)
            case OpenMenu():
                yield from self._be_free()
                yield Input(cancel=True)
            case PressKeys():
                yield from self._press(step)
            case Linger():
                yield from self._linger(step)
            case Teleport():
                yield from self._settle(fights=True)
                self.run.teleport(step.map, step.cell)
                yield NOTHING
            case _:
                if not self._is_exact:
                    yield from self._settle(fights=False)
                self.run.grant(step)

    def _next_event(self) -> SetOff | None:
        """If only walking and random battles come before it."""
        for step in self.recording.steps[self.step :]:
            if not (isinstance(step, Walk) or (isinstance(step, Combat) and step.random)):
                return step if isinstance(step, SetOff) else None
        return None

    def _came_early(self) -> bool:
        """Whoever chases the party may catch it before it gets to where they met."""
        step = self._next_event()
        return bool(step and step.trigger is Trigger.TOUCH and step.source in self._fired)

    def _walk(self, step: Walk) -> Keys:
        for _ in range(_MOST_TRIES):
            if self._came_early():
                return
            yield from self._be_free()
            if (yield from self._navigator.walk(step, self.step == len(self.recording.steps) - 1)):
                return
        raise StuckError("the party never gets there")

    def _set_off(self, step: SetOff) -> Keys:
        if not self._came_early():
            yield from self._be_free()
            if step.trigger is not Trigger.TOUCH:
                self._fired = [source for source in self._fired if source != step.source]
        began = self.run.frame
        for _ in range(_MOST_TRIES):
            if step.source in self._fired:
                self._fired.remove(step.source)
                return
            yield from self._be_free()
            try:
                yield from self._navigator.approach(step, patient=self.run.frame < began + 3 * _PATIENCE)
            except StuckError:
                if step.shared_event and not step.after:
                    return  # a tile that was only walked over
                raise
        raise StuckError("the party never gets to set it off")

    def _await(self, fights: bool) -> Keys:
        """A script in the background may be about to open a screen."""
        for _ in range(_PATIENCE):
            yield from self._settle(fights)
            if self._screens.seat.occupied:
                return
            yield NOTHING
            if not (self._screens.seat.parallel or self._screens.seat.busy):
                return

    def _answer(self, step: Pick | TypeIn) -> Keys:
        screens, began = self._screens, self.run.frame
        if isinstance(step, Pick) and step.menu == "overwrite" and screens.seat.top_menu != "overwrite":
            return  # the slot was filled before the recording began
        yield from self._await(fights=True)
        wanted = TYPED_INTO if isinstance(step, TypeIn) else (step.menu, step.menu.removeprefix("forced_"))
        while "title" in wanted and screens.seat.top_menu in END_SCREENS:
            yield ACTION
        if not screens.seat.menus:
            self._deviations.append(Deviation(began, self.step, "the game no longer asks for it"))
        elif screens.seat.menus[-1].name.removeprefix("forced_") not in wanted:
            raise StuckError(self._held_by())
        else:
            yield from screens.type_in(step.text) if isinstance(step, TypeIn) else screens.pick(step)

    def _fight(self, step: Combat) -> Keys:
        if step.random:
            if self._came_early():
                return
            yield from self._be_free()
            yield Input(marks=PlaytestMarks(meet=step.troop))
        yield from self._await(fights=False)
        if not self._screens.seat.battle:
            self._deviate(self.step, "the battle no longer happens")
            return
        outcome = yield from self._screens.fight(step)
        if step.outcome and outcome != step.outcome:
            self._deviate(self.step, f"the party {outcome}, where it had {step.outcome}")

    def _press(self, step: PressKeys) -> Keys:
        screens, tries_while_free = self._screens, 0
        for number in count():
            seat = screens.seat
            tries_while_free += not seat.busy
            if seat.menus or tries_while_free > (_MOST_UNHEARD if seat.parallel else 0):
                self._deviate(self.step, "the game no longer asks for it")
                return
            if seat.occupied:
                yield from screens.fight(None) if seat.battle else screens.read_on()
                continue
            # It lets go at uneven times, since a script may look only every so many ticks.
            for keys in (NOTHING, *[pressing(step.keys)] * (1 + number % 3)):
                if not screens.seat.occupied:
                    yield keys
                    if self._heard.intersection(step.keys):
                        return

    def _outwait_the_timer(self) -> Keys:
        yield from self._be_free()
        while (timer := self.run.state.timer) and timer.is_running and not self._screens.seat.menus:
            self._step_began = self.run.frame  # it is sure to end
            yield from self._screens.read_on()

    def _linger(self, step: Linger) -> Keys:
        if step.for_the_timer:
            yield from self._outwait_the_timer()
        until = self.run.frame + ticks_in(step.seconds) + _PATIENCE * bool(step.after)
        while self.run.frame < until and (not step.after or any(map(self._lacks, step.after))):
            yield from self._settle(fights=False)
            if self._screens.seat.occupied:
                return
            yield NOTHING


class ReplayResult(NamedTuple):
    recording: Recording
    run: Playtest | None  # None if it could not start
    report: tuple[str, ...]  # empty if it passed
    frame: int = 0  # where it first went another way
    step: int = 0

    @property
    def passed(self) -> bool:
        return not self.report


def result_of(replayer: Replayer) -> ReplayResult:
    report = tuple(failure.words(replayer.run.project, replayer.recording) for failure in replayer.failures)
    first = replayer.failures[0] if report else Deviation(replayer.run.frame, replayer.step, "")
    return ReplayResult(replayer.recording, replayer.run, report, first.frame, first.step)


def replay(
    project: Project, recording: Recording, progress: Progress = no_progress, past_faults: bool = False
) -> ReplayResult:
    """As fast as it goes, with no screen."""
    try:
        run = Playtest(project, recording.opening)
    except CannotStartError as error:
        return ReplayResult(recording, None, (str(error),))
    replayer = Replayer(run, recording)
    while not replayer.done:
        frame = run.frame
        run.advance(())
        if run.halted and not (past_faults and run.frame > frame):
            replayer.fail(f"there is a fault. {run.halted.reason}")
        if run.frame % 500 == 0:
            progress(recording.label, replayer.step, len(recording.steps))
    return result_of(replayer)
