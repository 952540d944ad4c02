"""Plays what the search found in the real project, records that, and checks the recording by a replay."""

from collections.abc import Callable, Sequence

from editor.analysis.prover.actions import PlayerAction, Transition, after
from editor.analysis.prover.model import Model
from editor.analysis.prover.situations import Facts
from editor.analysis.prover.timing.pilot import CUES, Pilot
from engine.model.frozen import FrozenMap
from engine.model.ids import new_id
from engine.model.openings import Opening
from engine.model.project import Project
from engine.model.recordings import Assume, Earn, Luck, Pick, RecordedStep, Recording, TypeIn
from engine.session.playtesting.endings import place_of_ending
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.menu_driver import ACTION, NOTHING, Keys, MenuDriver, StuckError
from engine.session.replay.replayer import replay
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import GameState, Input
from engine.state.policy import PlaytestMarks
from engine.state.screens import END_SCREENS

_LONGEST_WAIT = 15 * 60 * TICKS_PER_SECOND


class _Player:
    def __init__(self, model: Model, project: Project, steps: Sequence[Transition]) -> None:
        self._model, self.run = model, Playtest(project, Opening())
        self._screens = MenuDriver(self.run, leisurely=False, points=True)
        self.pilot = Pilot(model, self.run, self._see_through, self._do)
        self._watched = tuple(sorted({fact for step in steps for fact in step.action.facts}))
        self.facts: Facts = FrozenMap()
        self._keys = self._play(steps)

    def keys(self) -> Input | None:
        return self.pilot.noted(next(self._keys, None))

    def is_after(self, step: Transition, state: GameState) -> bool:
        if step.outcome.spot is None:
            return state.ending is not None
        there = step.outcome.spot.where
        state = self.pilot.as_searched(state, step.outcome, self._watched)
        stated = self._model.stated(state, self._watched)
        if any(value != self.facts.get(fact) for fact, value in stated.items()):
            return False
        if there.held:
            return state.party().map_id == there.map_id
        plainly = there._replace(moment=None, racing=False, fleeting=False)
        return not state.seats[0].busy and self._model.spot_of(state).where == plainly

    def _play(self, steps: Sequence[Transition]) -> Keys:
        self.run.grant(Assume(movers=tuple(sorted(self._model.relevance.moving))))
        for step in steps:
            action, cues = step.action, step.outcome.answers
            is_moored = action.sites and action.spot.where.ride
            if action.kind not in ("start", "use", "throw", "race") or is_moored:
                yield from self._walk_to(action)
            yield from self.pilot.before(step.outcome)
            for each in self._cheats(step):
                self.run.grant(each)
            if action.kind != "race":
                yield from self.pilot.during(cues, self._take(step))
            self.facts = after(self.facts, step.outcome)
            yield from self.pilot.after(step.outcome)
            if not self.is_after(step, self.run.state):
                party = self.run.state.party()
                x, y = party.current_location
                where = self.run.project.maps[party.map_id].label
                raise StuckError(f"it went another way at {x}, {y} on {where}")

    def _take(self, step: Transition) -> Keys:
        action, outcome = step
        answers = [each for each in outcome.answers if not isinstance(each, (Luck, *CUES))]
        yield from action.by.keys(action, outcome, self.run) if action.by else self._do(action)
        yield from self._see_through(answers)
        yield from self.pilot.until_free(answers)

    def _cheats(self, step: Transition) -> list[RecordedStep]:
        gold, streams = self._model.bounds.gold, dict[str, tuple[int, ...]]()
        for each in step.outcome.answers:
            if isinstance(each, Luck):
                streams[each.stream] = (*streams.get(each.stream, ()), *each.results)
        cheats: list[RecordedStep] = [Luck(stream=key, results=results) for key, results in streams.items()]
        if step.action.needs.gold and self.run.state.party().gold < gold:
            cheats.append(Earn(gold=gold))
        return [*cheats, *filter(None, [self._model.adjustment(step.action)])]

    def _walk_to(self, action: PlayerAction) -> Keys:
        regions = self._model.layout(action.spot.where).regions
        here = self.run.state.party().current_location
        if not regions.map.contains(here):
            raise StuckError(f"it was left outside {regions.map.label}")
        for way in regions.way(here, action.cell):
            yield Input(direction=way, run=True)
            yield from self._see_through([])

    def _do(self, action: PlayerAction) -> Keys:
        yield {
            "start": NOTHING,
            "throw": NOTHING,
            "use": Input(cancel=True),
            "meet": Input(marks=PlaytestMarks(meet=action.what)),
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
            if seat.first_menu in (*END_SCREENS, "title"):
                return
            if seat.menus:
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
    player = _Player(model, project, steps)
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
    steps_taken = run.recorder.steps(run.frame, run.state)
    ending, place = run.state.ending, place_of_ending(project, run.state)
    recording = Recording(id=new_id(name), name=name, steps=steps_taken, ending=ending, ending_place=place)
    is_held = steps[-1].outcome.spot and steps[-1].outcome.spot.where.held
    versions = [] if is_held else [recording]
    if player.pilot.was_needed:
        versions.append(recording.swap(steps=player.pilot.exact_steps()))
    for version in versions:
        result = replay(project, version, lambda *_: tick(), past_faults=True)
        if result.run and result.passed and player.is_after(steps[-1], result.run.state):
            return version, recording, faults
    raise StuckError(" ".join(result.report) or "its replay ended elsewhere")
