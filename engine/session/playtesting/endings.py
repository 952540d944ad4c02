"""Finds the ending that a recording has to reach, also once its heading has been reworded."""

from engine.commands.endings import Ending
from engine.model.project import Project
from engine.model.recordings import EndingPlace, Recording, SetOff
from engine.model.scripts import Script, every_command
from engine.rules.events.addresses import every_holder, scripts_of
from engine.state.game import GameState


def place_of_ending(project: Project, state: GameState) -> EndingPlace | None:
    """Where the ending that the game has reached is written. None if it has reached none."""
    frames = (t.frames[-1] for seat in state.seats for t in seat.all_threads if t.asking)
    for frame in frames:
        endings, command = _endings(scripts_of(project, frame.source)), frame.last_command
        if isinstance(command, Ending) and command in endings:
            return EndingPlace(event=frame.source, number=endings.index(command), among=len(endings))
    return None


def heading_now(project: Project, recording: Recording) -> str | None:
    """The heading of the recording's ending as it reads today. If that ending is gone, as it read then."""
    scripts = [page.script for holder in every_holder(project) for page in holder.pages]
    every = [ending.name for ending in _endings(scripts)]
    if not recording.ending or recording.ending in every:
        return recording.ending
    # A recording that does not say where its ending is most likely got there by its last event.
    used = (EndingPlace(event=step.source) for step in reversed(recording.steps) if isinstance(step, SetOff))
    if place := recording.ending_place or next(used, None):
        there = _endings(scripts_of(project, place.event))
        if place.number < len(there) == place.among:
            return there[place.number].name
    return recording.ending


def _endings(scripts: list[Script]) -> list[Ending]:
    return [command for script in scripts for command in every_command(script) if isinstance(command, Ending)]
