"""Between a tick's input and the recorded step that holds it."""

from engine.model.recordings import HoldKeys
from engine.state.game import Input
from engine.state.pointer import PointedEntry
from engine.state.policy import PlaytestMarks


def input_of(step: HoldKeys) -> Input:
    """That of each of its ticks."""
    return Input(
        direction=step.direction,
        action=step.action,
        cancel=step.cancel,
        run=step.run,
        text=step.text,
        marks=PlaytestMarks(meet=step.meets, unhurried=step.unhurried),
        entry=None if step.entry is None else PointedEntry(step.entry),
        held=("run",) if step.run and not step.direction else (),
        taps=step.taps,
    )


def held_for(keys: Input, ticks: int) -> HoldKeys:
    """The step for an input that a replay or a proof has given."""
    return HoldKeys(
        ticks=ticks,
        direction=keys.direction,
        action=keys.action,
        cancel=keys.cancel,
        run=keys.run or "run" in keys.held,
        taps=keys.taps,
        text=keys.text,
        entry=keys.entry.number if keys.entry else None,
        meets=keys.marks.meet,
        unhurried=keys.marks.unhurried,
    )
