"""The real game with nobody watching. It skips what only takes time, and counts that time."""

from collections.abc import Sequence
from dataclasses import replace

from editor.analysis.balance.styles import PlayerStyle
from editor.analysis.balance.workload import Workload
from engine.commands.context import CommandError
from engine.commands.scenes import Fight
from engine.model.enemies import Outcome
from engine.model.project import Project
from engine.model.recordings import Pick, RecordedStep, Recording, TypeIn
from engine.rules.battle.showing import fight_on
from engine.rules.battle.tactics import COMPUTER, Tactics
from engine.rules.events.triggers import is_scenery
from engine.rules.loop import watched_tick
from engine.session.playtesting import cheats
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.menu_driver import ACTION, NOTHING, MenuDriver, StuckError
from engine.session.simulation import MOST_ROUNDS
from engine.state.battle import FULL_GAUGE, PARTY, Battle
from engine.state.copying import changed
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import GameState, Input, Seat
from engine.state.notes import KeyHeard, Note, Picked, Started
from engine.state.pointer import PointedEntry
from engine.state.policy import Assumptions
from engine.state.screens import END_SCREENS, Menu
from engine.state.transaction import Transaction

_BLANK = Recording(id="balance", name="Balance")
_MOST_TICKS = 40_000  # that are really played for one call of `follow`
_TICK_EFFORT = 8  # as many cells as a search looks at in the time of a tick
_MOST_AGREEMENTS, _MOST_ANSWERS = 8, 40
_PAGE_SECONDS, _VICTORY_LINES = 0.3, 3


class DefeatedError(Exception):
    """The game is over."""


class QuickGame(Playtest):
    """It keeps no history. Subclasses say what a player does about battles and steps."""

    def __init__(self, project: Project, state: GameState, style: PlayerStyle, work: Workload) -> None:
        super().__init__(project, state)
        self.style, self.work = style, work
        self.seconds = 0.0
        self.shop: Menu | None = None  # the last that was open
        self._screens = MenuDriver(self, leisurely=False, points=True)
        self._answers = self._deadline = 0

    @property
    def seat_now(self) -> Seat:
        return self.state.seats[0]

    @property
    def has_ended(self) -> bool:
        return self.state.ending is not None

    @property
    def is_racing(self) -> bool:
        """Against the timer, so that a player does nothing on the side."""
        return bool(self.state.timer and self.state.timer.is_running)

    def draft(self) -> Transaction:
        """For changes between two ticks."""
        return Transaction(self.project, self.state)

    def grant(self, step: RecordedStep) -> None:
        cheats.grant(draft := self.draft(), step)
        self.state = draft.commit()

    def follow(self, steps: Sequence[RecordedStep]) -> None:
        """Until the party is free again, or at an ending. A question that no step answers is agreed to.

        Raises StuckError or DefeatedError.
        """
        answering = [number for number, step in enumerate(steps) if isinstance(step, Pick | TypeIn)]
        replayer = self.work.replayer(self, _BLANK.swap(steps=tuple(steps)))
        self.notes, self._answers, self._deadline = [], 0, self.frame + _MOST_TICKS
        while not self.has_ended:
            if self.seat_now.menus and replayer.step > max(answering, default=-1):
                self._play(self._answer())
            elif keys := replayer.keys():
                self._play(keys)
            elif replayer.failures:
                raise StuckError(replayer.failures[-1].cause)
            else:
                break
        self.settle()

    def settle(self) -> None:
        """Sees through whatever has begun. Raises as `follow` does."""
        self._deadline = self.frame + _MOST_TICKS
        while self.seat_now.busy and not self.has_ended:
            self._play(self._answer() if self.seat_now.menus else ACTION)

    def decide_battle(self, outcome: Outcome) -> None:
        """Ends the one that has just opened."""
        if battle := self.seat_now.battle:
            seat = changed(self.seat_now, battle=changed(battle, outcome=outcome))
            self.state = changed(self.state, seats=(seat,))

    def tactics_for(self, fight: Fight, is_random: bool) -> Tactics:
        """Asked as each battle opens."""
        return COMPUTER

    def after_battle(self, fight: Fight, battle: Battle, is_random: bool) -> None:
        """Before its script goes on."""

    def after_random_battle(self) -> None:
        """Once the party is free."""

    def after_step(self) -> None:
        """Of the player's own, which has set nothing off."""

    def _play(self, keys: Input) -> None:
        """A tick, and any battle that it brings. So a replayer never meets one."""
        steps = self.state.party().steps_taken
        if keys.run and not (self.style.runs or self.is_racing):
            keys = replace(keys, run=False)
        self._tick(keys)
        if keys.direction and not self.seat_now.busy and self.state.party().steps_taken > steps:
            self.after_step()
        was_random = False
        while not self.has_ended and (self.seat_now.battle or self._is_met_at_random()):
            was_random |= self._is_met_at_random()
            if self.seat_now.battle:
                self._fight()
            else:
                self._tick(NOTHING)
        if was_random and not self.seat_now.busy:
            self.after_random_battle()

    def _is_met_at_random(self) -> bool:
        threads = self.seat_now.threads
        if not threads or not threads[0].frames or threads[0].frames[0].source:
            return False
        return isinstance(threads[0].frames[0].block[0], Fight)

    def _tick(self, keys: Input) -> None:
        before = self.state
        self.frame += 1
        self.work.effort += _TICK_EFFORT + len(before.entities) // 3
        if self.frame % 64 == 0:
            self.work.spend()
        if self.frame > self._deadline:
            raise StuckError("it does not come to an end")
        try:
            self.state = watched_tick(Transaction(self.project, before, (keys,)), self._note)
        except CommandError as error:
            raise StuckError(str(error)) from error
        seat, was = self.seat_now, before.seats[0].prompt
        if seat.first_menu in (*END_SCREENS, "title") and not self.has_ended:
            raise DefeatedError
        if seat.first_menu == "shop":
            self.shop = seat.menus[0]
        if (prompt := seat.prompt) and not (was and was.pages[0] is prompt.pages[0]) and not prompt.scroll:
            words = sum(len(line.split()) for line in prompt.pages[0])
            self.seconds += _PAGE_SECONDS + 60 * words / self.style.words_a_minute
        self._skip_waiting()
        self.seconds += max(0, self.state.tick - before.tick) / TICKS_PER_SECOND

    def _note(self, seat: int, note: Note) -> bool:
        if isinstance(note, Started | KeyHeard):
            self.notes.append(note)
        elif isinstance(note, Picked):
            self.seconds += self.style.choice_seconds
        return False

    def _skip_waiting(self) -> None:
        """To the end of a step or a pause, where nothing else is going on."""
        state, seat = self.state, self.seat_now
        until = max(state.party().ready_at, seat.threads[0].waits_until if seat.threads else 0)
        if until <= state.tick or seat.occupied or self.is_racing or not all(map(is_scenery, seat.parallel)):
            return
        if isinstance(state.policy, Assumptions) and state.policy.movers:
            return
        if not any(each.forced_route and not each.forced_route.again for each in state.entities.values()):
            self.state = changed(state, tick=until)

    def _answer(self) -> Input:
        """The first choice, but the last where the questions go round in a circle."""
        self._answers += 1
        listing = self._screens.listing()[0]
        if self._answers > _MOST_ANSWERS:
            raise StuckError(f"it keeps asking: {self._screens.offered()}")
        if listing.layout == "entry":
            return ACTION
        able = [number for number, entry in enumerate(listing.entries) if entry.choose]
        is_question = listing.layout == "choices" and self.seat_now.first_menu not in ("shop", "party")
        if not able or (listing.cancel and not is_question):
            return Input(cancel=True)
        chosen = able[0] if self._answers <= _MOST_AGREEMENTS else able[-1]
        return Input(entry=PointedEntry(chosen), action=True)

    def _fight(self) -> None:
        thread = next(each for each in self.seat_now.all_threads if each.asking)
        command, battle = thread.frames[-1].last_command, self.seat_now.battle
        assert battle
        fight = command if isinstance(command, Fight) else Fight(troop=battle.troop)
        is_random = not any(frame.source for frame in thread.frames)
        tactics, self._answers = self.tactics_for(fight, is_random), 0
        is_assumed = isinstance(self.state.policy, Assumptions) and self.state.policy.wins_battles
        while (battle := self.seat_now.battle) and not battle.settled and not self.has_ended:
            seat = self.seat_now
            if battle.round > MOST_ROUNDS:
                raise DefeatedError
            if seat.menus:
                self._tick(self._answer())
            elif is_assumed or battle.outcome or battle.pending or seat.in_battle_script or seat.prompt:
                self._pass_over_lines()
                self._tick(ACTION)
            else:
                self._take_turns(tactics)
        if battle and battle.settled:
            self.seconds += _VICTORY_LINES * self.style.line_seconds
            self._pass_over_lines()
            self.after_battle(fight, battle, is_random)
            self._tick(NOTHING)

    def _take_turns(self, tactics: Tactics) -> None:
        """Until it is decided, or has something for a tick to do."""
        draft = self.draft()
        while (battle := draft.seats[0].battle) and battle.round <= MOST_ROUNDS:
            if battle.outcome or battle.pending or draft.seats[0].in_battle_script:
                break
            self.work.spend()
            self.seconds += len(battle.beats) * self.style.line_seconds
            if battle.queue and not battle.moment and battle.actor.side == PARTY:
                self.seconds += self.style.choice_seconds
            fight_on(draft, 0, changed(battle, beats=()), tactics, FULL_GAUGE)
        self.state = draft.commit()

    def _pass_over_lines(self) -> None:
        if (battle := self.seat_now.battle) and battle.beats:
            self.seconds += len(battle.beats) * self.style.line_seconds
            seat = changed(self.seat_now, battle=changed(battle, beats=()))
            self.state = changed(self.state, seats=(seat,))
