"""What follows from an edit to one command: a call gets its arguments, and jumps follow their label."""

from editor.document.edits.script_edits import Block
from engine.commands.flow import Argument, Call
from engine.commands.jumps import JumpToLabel, Label
from engine.model.frozen import Record, rebuilt
from engine.model.project import Project
from engine.model.scripts import Command, every_command


def with_arguments(project: Project, old: Command, new: Command) -> Command:
    """A call that is given another event gets one argument for each variable that this takes."""
    if not (isinstance(old, Call) and isinstance(new, Call)) or old.event == new.event:
        return new
    event, given = project.events.get(new.event), {each.variable: each for each in new.arguments}
    variables = filter(None, map(project.variables.get, event.parameters if event else ()))
    blank = {
        each.id: Argument(variable=each.id, value='""' if each.role == "text" else "0") for each in variables
    }
    return new.evolve(arguments=tuple(given.get(key, argument) for key, argument in blank.items()))


def labels_in(script: Block) -> list[str]:
    """Their names, from top to bottom."""
    return [command.jump_label for command in every_command(script) if isinstance(command, Label)]


def with_jumps_following(script: Block, old: Command, new: Command) -> Block:
    """`script` has the new command. Jumps stay as they are if another label has either name."""
    if not (isinstance(old, Label) and isinstance(new, Label)):
        return script
    names = labels_in(script)
    if old.jump_label in names or names.count(new.jump_label) > 1:
        return script

    def followed(record: Record) -> Record:
        goes_there = isinstance(record, JumpToLabel) and record.control_flow()[0].target == old.jump_label
        return record.evolve(label=new.name) if goes_there else record

    return rebuilt(script, followed)
