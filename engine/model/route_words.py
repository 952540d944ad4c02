"""The steps of a move route, in words for a designer."""

from collections.abc import Iterable

from engine.model.fields import Kind
from engine.model.geometry import ORIGIN
from engine.model.project import Project
from engine.model.routes import ON_THE_SPOT, TOGGLES, Gait, RouteStep
from engine.model.wording import with_times


def route_words(project: Project, steps: Iterable[RouteStep]) -> str:
    """Such as “north, through on”."""
    return ", ".join(route_step_words(project, step) for step in steps)


def route_step_words(project: Project, step: RouteStep) -> str:
    """In small letters."""
    name = step.go.replace("_", " ")
    return with_times(f"{name} {_details(project, step)}".rstrip(), step.count, " ×")


def _details(project: Project, step: RouteStep) -> str:
    on_or_off = "on" if step.on else "off"
    if step.go in TOGGLES:
        return on_or_off
    if step.go is Gait.REST or (step.go in ON_THE_SPOT and step.seconds):
        return f"{step.seconds:g} s"
    if step.go is Gait.LOOK and step.tile:
        return "like a tile"
    if step.go is Gait.LOOK:
        return f"like {project.name_of(Kind.SPRITE, step.sprite)}" if step.sprite else "like nothing"
    details = {
        Gait.JUMP: "on the spot" if step.by == ORIGIN else f"by ({step.by.x}, {step.by.y})",
        Gait.SPEED: f"{step.speed:g}",
        Gait.FRAME: f"{step.frame or 'as usual'}",
        Gait.OPACITY: f"{step.opacity}%",
        Gait.BLEND: step.blend,
        Gait.PLACEHOLDER: " ".join(step.source.split())[:60],
        Gait.DEPTH: step.depth.replace("_", " "),
        Gait.SOUND: project.name_of(Kind.SOUND, step.sound),
        Gait.SWITCH: f"{project.name_of(Kind.SWITCH, step.switch)} {on_or_off}",
    }
    return details.get(step.go, "")
