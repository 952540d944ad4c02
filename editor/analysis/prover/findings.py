"""Puts steps that the search has found into words and a recording."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass

from editor.analysis.finding.places import Place
from editor.analysis.prover.actions import Transition
from editor.analysis.prover.model import Model
from editor.analysis.prover.obstacles import DeadEnd, obstacles
from editor.analysis.prover.witness import recorded
from engine.model.project import Project
from engine.model.recordings import CANCEL, Assume, Pick, Recording, SetOff, Walk
from engine.session.playtesting.step_words import step_words


@dataclass(frozen=True)
class Finding:
    """Something that the game allows, with the way to it."""

    title: str
    steps: tuple[str, ...]
    recording: Recording
    obstacles: tuple[tuple[str, Place], ...] = ()
    faults: frozenset[str] = frozenset()  # that are met on the way

    def as_json(self) -> dict[str, object]:
        fields = {"title": self.title, "steps": self.steps, "obstacles": [text for text, _ in self.obstacles]}
        return fields | {"recording": self.recording.model_dump(mode="json", exclude_defaults=True)}


def finding(
    model: Model,
    title: str,
    steps: Sequence[Transition],
    dead_ends: Sequence[DeadEnd],
    spend: Callable[[], None],
) -> Finding:
    """The steps are played in the engine. Raises StuckError if they do not go as the search has it."""
    project = model.relevance.project
    recording, told, faults = recorded(model, project, steps, title[:200], spend)
    blocking = obstacles(model, dead_ends) if dead_ends else []
    return Finding(
        title, readable(project, told, model.relevance.holders), recording, tuple(blocking), frozenset(faults)
    )


def words_for(project: Project, step: Transition) -> str:
    """They can follow “Softlock after”."""
    action = step.action
    picks = [d for d in step.outcome.answers if isinstance(d, Pick) and d.key not in (CANCEL, "leave")]
    answer = f", picking {' › '.join(f'“{pick.label}”' for pick in picks)}" if picks else ""
    where = project.maps[action.spot.where.map_id].label
    target = action.way and project.maps[action.spot.where.map_id].beside(action.cell, action.way)
    sites = [site for site in action.sites if site.cell != action.cell or action.kind != "push"]
    if action.by:
        return action.by.words(action) + answer
    if paused := action.spot.where.paused:
        return f"“{paused.name}” on {where}{answer}"
    if action.kind == "start":
        return f"the opening{answer}"
    if sites:
        site = next((each for each in sites if each.cell == target), sites[0])
        return f"“{site.holder.thing.label}” on {where}{answer}"
    return f"going {action.way} from {action.cell.x}, {action.cell.y} on {where}"


def readable(project: Project, recording: Recording, holders: Container[str]) -> tuple[str, ...]:
    """Without what was only passed on the way, and without the waypoints but for landings and the last."""
    lines, aboard, start = [], False, project.settings.start
    steps = [each for each in recording.steps if not isinstance(each, Assume)]
    if start and steps == [Walk(map=start.map, cell=start.position)]:
        return ()
    for each in steps:
        if not isinstance(each, Walk) or (aboard and not each.aboard) or each is recording.steps[-1]:
            idle = isinstance(each, SetOff) and each.source not in holders
            if not idle:
                lines.append(step_words(project, each))
        aboard = getattr(each, "aboard", aboard)
    return tuple(lines)
