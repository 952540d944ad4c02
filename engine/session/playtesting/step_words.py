"""A recording's steps, for a designer to read."""

from engine.commands.base import EventCommand
from engine.commands.dialogue import in_brief
from engine.model.fields import Kind
from engine.model.project import Project
from engine.model.recordings import (
    CANCEL,
    Adjust,
    Combat,
    Earn,
    Linger,
    Pick,
    RecordedStep,
    SetOff,
    Teleport,
    TypeIn,
    Walk,
)
from engine.model.references import MENTION
from engine.model.scripts import Trigger
from engine.rules.events.addresses import find_holder

_VERBS = {Trigger.ACTION: "Use", Trigger.ENTER: "Step on", Trigger.BUMP: "Walk into", Trigger.TOUCH: "Meet"}


def called(project: Project, deed: SetOff) -> str:
    found = find_holder(project, deed.source)
    return found[1].label if found else deed.was_called


def label_of(project: Project, deed: Pick) -> str:
    return in_brief(deed.key, project) if MENTION.fullmatch(deed.key) else deed.label


def step_words(project: Project, deed: RecordedStep) -> str:
    match deed:
        case Walk() | Teleport():
            verb = "Ride" if isinstance(deed, Walk) and deed.aboard else deed.title
            return f"{verb} to {deed.cell.x}, {deed.cell.y} on {project.name_of(Kind.MAP, deed.map)}"
        case SetOff():
            verb = _VERBS.get(deed.trigger, "Set off")
            return f"{verb} “{called(project, deed)}” on {project.name_of(Kind.MAP, deed.map)}"
        case Pick(key=key) if key == CANCEL:
            return "Go back"
        case Pick():
            return f"Pick “{label_of(project, deed)}”" + f" × {deed.quantity}" * (deed.quantity > 1)
        case TypeIn():
            return f"Enter “{deed.text}”"
        case Combat():
            outcome = {"fled": " and flee", "lost": " and lose"}.get(deed.outcome or "", "")
            return f"Fight {project.name_of(Kind.TROOP, deed.troop)}{outcome}"
        case Linger():
            return f"Wait about {deed.seconds:g} s"
        case Earn():
            return f"Assume that {deed.gold} gold has been earned"
        case Adjust():
            return "By hand: " + ", ".join(
                c.summary(project) for c in deed.script if isinstance(c, EventCommand)
            )
    return deed.title
