"""A recording's steps, for a designer to read."""

from engine.commands.base import EventCommand
from engine.commands.dialogue import in_brief
from engine.model import recordings, references
from engine.model.fields import Kind
from engine.model.project import Project
from engine.model.scripts import Trigger
from engine.model.wording import with_times
from engine.rules.events.addresses import find_holder
from engine.state.entities import TICKS_PER_SECOND

_VERBS = {Trigger.ACTION: "Use", Trigger.ENTER: "Step on", Trigger.BUMP: "Walk into", Trigger.TOUCH: "Meet"}


def called(project: Project, step: recordings.SetOff) -> str:
    """What it is named now, or was if it is gone."""
    found = find_holder(project, step.source)
    return found[1].label if found else step.was_called


def label_of(project: Project, step: recordings.Pick) -> str:
    return in_brief(step.key, project) if references.MENTION.fullmatch(step.key) else step.label


def step_words(project: Project, step: recordings.RecordedStep) -> str:
    match step:
        case recordings.Walk() | recordings.Teleport():
            verb = "Ride" if isinstance(step, recordings.Walk) and step.aboard else step.title
            return f"{verb} to {step.cell.x}, {step.cell.y} on {project.name_of(Kind.MAP, step.map)}"
        case recordings.SetOff():
            verb = _VERBS.get(step.trigger, "Set off")
            return f"{verb} “{called(project, step)}” on {project.name_of(Kind.MAP, step.map)}"
        case recordings.Pick(key=key) if key == recordings.CANCEL:
            return "Go back"
        case recordings.Pick():
            return with_times(f"Pick “{label_of(project, step)}”", step.quantity)
        case recordings.TypeIn():
            return f"Enter “{step.text}”"
        case recordings.Combat():
            outcome = {"fled": " and flee", "lost": " and lose"}.get(step.outcome or "", "")
            return f"Fight {project.name_of(Kind.TROOP, step.troop)}{outcome}"
        case recordings.Linger(for_the_timer=True):
            return "Let the timer run out"
        case recordings.Linger():
            return f"Wait about {step.seconds:g} s"
        case recordings.HoldKeys():
            keys = [step.direction, "action" * step.action, "cancel" * step.cancel, *step.taps]
            held = " and ".join(filter(None, keys))
            return f"{f'Hold {held}' if held else 'Wait'} for {step.ticks / TICKS_PER_SECOND:.2g} s"
        case recordings.PressKeys():
            return f"Press the {' and the '.join(step.keys)} key"
        case recordings.Assume(wins_battles=False):
            return "Assume that wanderers step aside"
        case recordings.Earn():
            return f"Assume that {step.gold} gold has been earned"
        case recordings.Train():
            troop = project.name_of(Kind.TROOP, step.troop)
            return f"Fight {troop} again and again, for {step.experience:,} experience"
        case recordings.Adjust():
            commands = (each for each in step.script if isinstance(each, EventCommand))
            return "By hand: " + ", ".join(command.summary(project) for command in commands)
    return step.title
