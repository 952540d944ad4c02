"""Plays what the search found in the real project, records that, and checks the recording by a replay."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress

from editor.analysis.prover.actions import PlayerAction, Transition
from editor.analysis.prover.ailments import Pacing
from editor.analysis.prover.battles.extension import stakes_of
from editor.analysis.prover.battles.replaying import BattleReplayer, levels_to_try
from editor.analysis.prover.counters import POINTS
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.model import Model
from editor.analysis.prover.shortcuts import Shortcuts
from editor.analysis.prover.ticks import is_free
from editor.analysis.prover.timing.pilot import CUES, Pilot, without_assumptions
from engine.model.ids import new_id
from engine.model.openings import Opening
from engine.model.project import Project
from engine.model.recordings import Assume, Luck, Pick, RecordedStep, Recording, Train, TypeIn
from engine.session.playtesting.endings import place_of_ending
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.menu_driver import ACTION, NOTHING, Keys, MenuDriver, StuckError
from engine.session.replay.replayer import replay
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import GameState, Input
from engine.state.screens import END_SCREENS

_LONGEST_WAIT = 15 * 60 * TICKS_PER_SECOND


class _Player:
    def __init__(
        self,
        model: Model,
        project: Project,
        steps: Sequence[Transition],
        level: int,
        tick: Callable[[], None],
    ) -> None:
        self._model, self.run = model, Playtest(project, Opening())
        self._screens = MenuDriver(self.run, leisurely=False, points=True)
        self.pilot = Pilot(model, self.run, self._see_through, self._do)
        self._battles = BattleReplayer(stakes_of(model), self.run, self._screens, level, tick)
        self._is_walkthrough = steps[-1].outcome.spot is None
        self.facts: dict[Fact, Hashable] = {}
        self._stays = False  # in a menu that a script has opened
        self.shortcuts = Shortcuts(model, self.run, steps)
        self._keys = self._play(self.shortcuts.steps_to_play())

    def keys(self) -> Input | None:
        return self.pilot.noted(next(self._keys, None))

    def is_after(self, step: Transition, state: GameState) -> bool:
        if step.outcome.spot is None:
            return state.ending is not None
        there = step.outcome.spot.where
        state = self.pilot.as_searched(state, step.outcome, step.action.facts)
        # What heals does so by more or less, which matters only if a later step then goes otherwise.
        watched = (f for f in step.action.facts if not self._battles.may_differ(f, self._is_walkthrough))
        stated = self._model.stated(state, tuple(f for f in watched if f.about not in POINTS))
        if any(value != self.facts.get(fact) for fact, value in stated.items()):
            return False
        if there.held:
            return state.party().map_id == there.map_id
        plainly = there._replace(paused=None, stance=None, moment=None, racing=False, fleeting=False)
        return state.seats[0].busy == bool(there.paused) and self._model.spot_of(state).where == plainly

    def _play(self, steps: Iterable[Transition]) -> Keys:
        self.run.grant(Assume(wins_battles=False, movers=tuple(sorted(self._model.relevance.moving))))
        for step in steps:
            action, cues = step.action, step.outcome.answers
            yield from self._battles.before(step.outcome)
            if (
                action.way
                or action.kind == "meet"
                or (action.kind == "use" and action.sites and action.spot.where.ride)
            ):
                yield from self._walk_to(action)
            yield from self.pilot.before(step.outcome)
            for each in self._cheats(step):
                self.run.grant(each)
            if action.kind != "race":
                yield from self.pilot.during(cues, self._take(step))
            self.facts |= step.outcome.changes
            yield from self.pilot.after(step.outcome)
            for pacing in (each for each in cues if isinstance(each, Pacing)):
                yield from self._pace(pacing.steps)
            if not self.is_after(step, self.run.state):
                party = self.run.state.party()
                x, y = party.current_location
                where = self.run.project.maps[party.map_id].label
                raise StuckError(f"it went another way at {x}, {y} on {where}")

    def _take(self, step: Transition) -> Keys:
        action, outcome = step
        answers = [each for each in outcome.answers if not isinstance(each, (Luck, Pacing, Train, *CUES))]
        self._stays = bool(outcome.spot and outcome.spot.where.paused)
        if action.by and action.way:  # the party first turns or steps that way
            yield Input(direction=action.way, run=True)
            yield from self.pilot.until_free(answers)
        yield from action.by.keys(action, outcome, self.run) if action.by else self._do(action)
        yield from self._see_through(answers)
        while (
            self._stays
            and self._screens.seat.top_menu not in ("shop", "party", *END_SCREENS)
            and not is_free(self.run.state)
        ):
            yield NOTHING
            yield from self._see_through(answers)
        if not self._stays:
            yield from self.pilot.until_free(answers)
        for keys in self._battles.met(answers):
            yield keys
            yield from self.pilot.until_free(answers)
        self._battles.after(outcome)
        self._stays = False

    def _cheats(self, step: Transition) -> list[RecordedStep]:
        streams = dict[str, tuple[int, ...]]()
        for each in step.outcome.answers:
            if isinstance(each, Luck):
                streams[each.stream] = (*streams.get(each.stream, ()), *each.results)
        return [Luck(stream=key, results=results) for key, results in streams.items()]

    def _pace(self, steps: int) -> Keys:
        self.pilot.was_needed = True  # a recording of where the party went would not count its steps
        state = self.run.state
        regions, here = (
            self._model.layout(self._model.situations.whereabouts(state)).regions,
            state.party().current_location,
        )
        ways = (way for way, mask in regions.walks.items() if mask[here.y, here.x])
        way = next(
            (way for way in ways if regions.label(regions.map.beside(here, way)) == regions.label(here)), None
        )
        if way is None:
            raise StuckError("there is no room to walk a status effect off")
        for _ in range((steps + 1) // 2):
            for each in (way, way.opposite):
                yield Input(direction=each, run=True)
                yield from self._see_through([])

    def _walk_to(self, action: PlayerAction) -> Keys:
        regions = self._model.layout(action.spot.where).regions
        here = self.run.state.party().current_location
        if not regions.map.contains(here):
            raise StuckError(f"it was left outside {regions.map.label}")
        for way in regions.way(here, action.cell):
            yield Input(direction=way, run=True)
            yield from self._see_through([])

    def _do(self, action: PlayerAction) -> Keys:
        self.pilot.was_needed |= action.kind == "press"  # no walk leads to it
        if action.kind in ("leave", "go on"):
            return
        yield {
            "start": NOTHING,
            "press": ACTION,
            "use": Input(cancel=True),
        }.get(action.kind, Input(direction=action.way, run=True))
        while action.kind == "act" and not self._screens.seat.busy:
            ready = self.run.state.party().ready_at <= self.run.state.tick
            yield ACTION if ready else NOTHING
            if ready:
                return

    def _see_through(self, answers: list[RecordedStep]) -> Keys:
        """Until the party is free. What does not matter is answered with its last choice."""
        screens = self._screens
        for _ in range(_LONGEST_WAIT):
            state, seat = self.run.state, screens.seat
            if seat.first_menu in (*END_SCREENS, "title") or state.ending is not None:
                return
            if self._stays and not answers and seat.top_menu in ("shop", "party"):
                return
            if seat.battle and not seat.battle.round:
                yield from self._battles.fight(answers)
            elif seat.menus:
                yield from self._answer(answers)
            elif seat.busy or state.party().forced_route or state.party().ready_at > state.tick:
                yield from screens.read_on()
            else:
                return

    def _answer(self, answers: list[RecordedStep]) -> Keys:
        screens, seat = self._screens, self._screens.seat
        sources = [thread.frames[0].source for thread in seat.all_threads if thread.asking]
        matters = all(not source or source in self._model.relevance.holders for source in sources)
        answer = answers.pop(0) if answers and matters else None
        if isinstance(answer, Pick):
            yield from screens.pick(answer)
        elif isinstance(answer, TypeIn):
            yield from screens.type_in(answer.text)
        elif (listing := screens.listing()[0]).cancel:
            yield Input(cancel=True)
        else:
            yield from screens.choose(0 if listing.layout == "entry" else len(listing.entries) - 1)


def recorded(
    model: Model, project: Project, steps: Sequence[Transition], name: str, tick: Callable[[], None]
) -> tuple[Recording, Recording, set[str]]:
    """One that replays, one that tells what the player meant, and the faults that were met.

    The two are the same unless ticks matter. Raises StuckError if the game does not go as the search has it.
    """
    *fewer, last = levels_to_try(stakes_of(model), steps)
    for level in fewer:
        with suppress(StuckError):
            return _recorded(_Player(model, project, steps, level, tick), project, steps, name, tick)
    return _recorded(_Player(model, project, steps, last, tick), project, steps, name, tick)


def _recorded(
    player: _Player, project: Project, steps: Sequence[Transition], name: str, tick: Callable[[], None]
) -> tuple[Recording, Recording, set[str]]:
    run = player.run
    run.driver, faults = player, set[str]()
    while run.driver:
        tick()
        before = run.state
        run.advance(())
        if run.halted and run.state is before:
            raise StuckError(run.halted.reason)
        if run.halted:
            faults.update(map(str, run.state.faults))
    steps_taken = player.shortcuts.without_them(run.recorder.steps(run.frame, run.state))
    ending, place = run.state.ending, place_of_ending(project, run.state)
    recording = Recording(id=new_id(name), name=name, steps=steps_taken, ending=ending, ending_place=place)
    if player.shortcuts.were_taken:  # a replay would take all the time that they have saved
        return recording, recording, faults
    is_held = steps[-1].outcome.spot and steps[-1].outcome.spot.where.held
    versions = [] if is_held else [recording]
    if player.pilot.was_needed:
        versions.append(recording.swap(steps=player.pilot.exact_steps()))
    for version in (each for kept in versions for each in (without_assumptions(kept), kept)):
        result = replay(project, version, lambda *_: tick(), past_faults=True)
        if result.run and result.passed and player.is_after(steps[-1], result.run.state):
            return version, recording, faults
    raise StuckError(" ".join(result.report) or "its replay ended elsewhere")
