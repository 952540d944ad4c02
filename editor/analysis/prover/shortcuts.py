"""Spares a very long walkthrough the engine's time on ways that it has already played."""

from collections.abc import Iterator, Sequence
from typing import Any

from editor.analysis.prover.actions import Transition
from editor.analysis.prover.model import Model
from editor.analysis.prover.situations import Whereabouts
from engine.model.recordings import RecordedStep, Teleport
from engine.session.playtesting.playtest import Playtest

_FEWEST_STEPS = 1500


class Shortcuts:
    """A step that changes nothing is played once. After that, only what was recorded of it is repeated."""

    def __init__(self, model: Model, run: Playtest, steps: Sequence[Transition]) -> None:
        self._run, self._steps = run, steps
        is_timeless = not (model.survey.has_clocks or model.relevance.hazards)
        self._is_worth_it = len(steps) >= _FEWEST_STEPS and is_timeless
        self._noted: dict[object, Sequence[Any]] = {}  # by the recorder, when each was played
        self.were_taken = False

    def steps_to_play(self) -> Iterator[Transition]:
        """Each is to be played before the next is asked for."""
        run, is_behind = self._run, False
        for step, following in zip(self._steps, (*self._steps[1:], None), strict=True):
            key = step.action, step.outcome.spot
            if following and self._is_plain(step) and key in self._noted and self._is_known(following):
                run.recorder.add(run.frame, *self._noted[key])
                is_behind = self.were_taken = True
                continue
            if is_behind:
                run.teleport(step.action.spot.where.map_id, step.action.cell)
                is_behind = False
            first = run.frame
            yield step
            if self._is_plain(step):
                self._noted.setdefault(key, run.recorder.since(first))

    def _is_plain(self, step: Transition) -> bool:
        action, outcome = step
        wheres = (spot.where for spot in (action.spot, outcome.spot) if spot)
        is_on_foot = all(where == Whereabouts(*where[:3]) for where in wheres)
        return (
            self._is_worth_it
            and is_on_foot
            and action.kind == "push"
            and not (outcome.changes or outcome.answers)
        )

    def _is_known(self, step: Transition) -> bool:
        return self._is_plain(step) and (step.action, step.outcome.spot) in self._noted

    def without_them(self, steps: tuple[RecordedStep, ...]) -> tuple[RecordedStep, ...]:
        """What was recorded, as if the party had walked all the way."""
        return tuple(each for each in steps if not isinstance(each, Teleport))
