"""Plays what the search found in the real project, records that, and checks the recording by a replay."""

from collections.abc import Callable, Sequence

from editor.analysis.prover.model import Model, Port, after
from editor.analysis.prover.realms import Step
from editor.analysis.prover.situations import Facts
from engine.model.frozen import FrozenMap
from engine.model.ids import new_id
from engine.model.openings import Opening
from engine.model.project import Project
from engine.model.recordings import Assume, Deed, Earn, Luck, Pick, Recording, TypeIn
from engine.session.playtesting.endings import place_of_ending
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.hands import ACTION, NOTHING, Hands, Keys, StuckError
from engine.session.replay.pilot import replay
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import GameState, Input
from engine.state.policy import Marks
from engine.state.screens import CURTAINS

_LONGEST_WAIT = 15 * 60 * TICKS_PER_SECOND


class _Player:
    def __init__(self, model: Model, project: Project, steps: Sequence[Step]) -> None:
        self._model, self.run = model, Playtest(project, Opening())
        self._hands = Hands(self.run, leisurely=False)
        self._watched = tuple(sorted({fact for step in steps for fact in step.port.facts}))
        self.facts: Facts = FrozenMap()
        self._keys = self._play(steps)

    def keys(self) -> Input | None:
        return next(self._keys, None)

    def is_after(self, step: Step, state: GameState) -> bool:
        if step.outcome.spot is None:
            return state.ending is not None
        stated = self._model.stated(state, self._watched)
        same = all(value == self.facts.get(fact) for fact, value in stated.items())
        return same and not state.seats[0].busy and self._model.spot_of(state) is step.outcome.spot

    def _play(self, steps: Sequence[Step]) -> Keys:
        self.run.grant(Assume())
        for step in steps:
            port, answers = step.port, [deed for deed in step.outcome.answers if not isinstance(deed, Luck)]
            if port.kind not in ("start", "use", "throw") or (port.sites and port.spot.where.ride):
                yield from self._walk_to(port)
            for deed in self._favours(step):
                self.run.grant(deed)
            yield from self._do(port)
            self.facts = after(self.facts, step.outcome)
            yield from self._see_through(answers)
            for _ in range(_LONGEST_WAIT):
                if (arrived := self.is_after(step, self.run.state)) or not self._hands.seat.parallel:
                    break
                yield NOTHING
                yield from self._see_through(answers)
            if not arrived:
                party = self.run.state.party()
                x, y = party.current_location
                raise StuckError(
                    f"it went another way at {x}, {y} on {self.run.project.maps[party.map_id].label}"
                )

    def _favours(self, step: Step) -> list[Deed]:
        gold, streams = self._model.bounds.gold, dict[str, tuple[int, ...]]()
        for deed in step.outcome.answers:
            if isinstance(deed, Luck):
                streams[deed.stream] = (*streams.get(deed.stream, ()), *deed.results)
        favours: list[Deed] = [Luck(stream=stream, results=results) for stream, results in streams.items()]
        favours += [Earn(gold=gold)] * (step.port.needs.gold and self.run.state.party().gold < gold)
        return [*favours, *filter(None, [self._model.adjustment(step.port)])]

    def _walk_to(self, port: Port) -> Keys:
        regions = self._model.layout(port.spot.where).regions
        for way in regions.way(self.run.state.party().current_location, port.cell):
            yield Input(direction=way, run=True)
            yield from self._see_through([])

    def _do(self, port: Port) -> Keys:
        yield {
            "start": NOTHING,
            "throw": NOTHING,
            "use": Input(cancel=True),
            "meet": Input(marks=Marks(meet=port.what)),
        }.get(port.kind, Input(direction=port.way, run=True))
        while port.kind == "act" and not self._hands.seat.busy:
            ready = self.run.state.party().ready_at <= self.run.state.tick
            yield ACTION if ready else NOTHING
            if ready:
                return

    def _see_through(self, answers: list[Deed]) -> Keys:
        """Until the party is free. What does not matter is answered with its last choice."""
        hands = self._hands
        for _ in range(_LONGEST_WAIT):
            state, seat = self.run.state, hands.seat
            errands = any(
                e.errand for e in state.entities.values() if e.placement in self._model.relevance.holders
            )
            if seat.menus and seat.menus[0].name in CURTAINS:
                return
            if seat.menus:
                yield from self._answer(answers)
            elif seat.busy or errands or state.party().errand or state.party().ready_at > state.tick:
                yield from hands.read_on()
            else:
                return

    def _answer(self, answers: list[Deed]) -> Keys:
        hands, seat = self._hands, self._hands.seat
        sources = [thread.frames[0].source for thread in (*seat.threads, *seat.parallel) if thread.asking]
        matters = all(not source or source in self._model.relevance.holders for source in sources)
        deed = answers.pop(0) if answers and matters else None
        if isinstance(deed, Pick):
            yield from hands.pick(deed)
        elif isinstance(deed, TypeIn):
            yield from hands.type_in(deed.text)
        elif (listing := hands.listing()[0]).cancel:
            yield Input(cancel=True)
        else:
            yield from hands.choose(0 if listing.layout == "entry" else len(listing.entries) - 1)


def recorded(
    model: Model, project: Project, steps: Sequence[Step], name: str, tick: Callable[[], None]
) -> Recording:
    """Raises StuckError if the game does not go as the search has it."""
    player = _Player(model, project, steps)
    run = player.run
    run.driver = player
    while run.driver:
        tick()
        frame = run.frame
        run.advance(())
        if run.halted and run.frame == frame:
            raise StuckError(run.halted.reason)
    deeds = run.recorder.steps(run.frame, run.state)
    recording = Recording(
        id=new_id(name),
        name=name,
        steps=deeds,
        ending=run.state.ending,
        ending_place=place_of_ending(project, run.state),
    )
    result = replay(project, recording, lambda *_: tick(), past_faults=True)
    if not (result.run and result.passed and player.is_after(steps[-1], result.run.state)):
        raise StuckError(" ".join(result.report) or "its replay ended elsewhere")
    return recording
