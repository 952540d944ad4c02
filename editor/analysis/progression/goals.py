"""What a question is about: a command, a page, an entity or event, a cell or a map."""

from typing import NamedTuple

from editor.analysis.finding.places import Place, place_at
from editor.document.edits.script_edits import ScriptLine, command_at
from editor.document.edits.subjects import InTable
from engine.commands.base import EventCommand
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.rules.events.addresses import scripts_of
from engine.state.threads import Address

_LONGEST = 70


class Goal(NamedTuple):
    """It happens when any of its `lines` is about to run. With none, when the party gets to its `place`."""

    words: str  # they can follow “get to”
    place: Place
    lines: tuple[Address, ...] = ()

    @property
    def identity(self) -> object:
        """The same for two goals that are the same moment."""
        return self.lines or (self.place.map_id, self.place.cell)


def written_at(project: Project, address: Address) -> EventCommand | None:
    """None past the end of a block, and where there is no such script."""
    scripts = scripts_of(project, address.source)
    if address.page >= len(scripts):
        return None
    command = command_at(scripts[address.page], ScriptLine(address.path, address.number))
    return command if isinstance(command, EventCommand) else None


def place_of(project: Project, source: str) -> Place:
    """Of whatever holds a script, even if that is gone."""
    return place_at(project, source) or Place("An event that is gone")


def brief(text: str, longest: int = _LONGEST) -> str:
    """On one line."""
    text = " ".join(text.split())
    return f"{text[: longest - 1].rstrip()}…" if len(text) > longest else text


def deed_words(deed: str, place: Place) -> str:
    """What happens, and in brackets where."""
    return f"{deed if '“' in deed else f'“{deed}”'} ({place.words})"


def line_words(project: Project, address: Address) -> str:
    command, place = written_at(project, address), place_of(project, address.source)
    return deed_words(brief(command.summary(project)), place) if command else place.words


def line_goal(project: Project, address: Address) -> Goal:
    return Goal(line_words(project, address), place_of(project, address.source), (address,))


def page_goal(project: Project, source: str, page: int) -> Goal:
    """An empty page happens when the party stands by while it is active."""
    place = place_of(project, source)
    return Goal(f"page {page + 1} of {place.words}", place, (Address(source, page),))


def thing_goal(project: Project, source: str) -> Goal:
    """Any page that does something."""
    place, scripts = place_of(project, source), scripts_of(project, source)
    pages = [number for number, script in enumerate(scripts) if script] or range(len(scripts))
    return Goal(place.words, place, tuple(Address(source, page) for page in pages))


def cell_goal(project: Project, map_id: str, cell: OrderedPair) -> Goal:
    """It happens when the party steps onto the cell."""
    words = f"{cell.x}, {cell.y} on {project.maps[map_id].label}"
    return Goal(words, Place(words, map_id, cell))


def map_goal(project: Project, map_id: str) -> Goal:
    name = project.maps[map_id].label
    return Goal(name, Place(name, map_id, subject=InTable(Kind.MAP, map_id)))
