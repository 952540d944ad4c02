"""What has happened in a playtest, in words."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from engine.commands.base import EventCommand
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.rules.events.addresses import address_of
from engine.state.game import Fault, GameState
from engine.state.notes import Note, Picked, Ran, Started
from engine.state.threads import Address

_MOST_LINES = 5000
_REPEATS_WITHIN = 60  # frames


class LogLine(NamedTuple):
    frame: int  # the first that shows it
    kind: Literal["event", "transfer", "battle", "fault", "command", "choice", "debugger"]
    text: str
    map_id: str
    cell: OrderedPair
    address: Address | None = None


def new_faults(before: GameState, after: GameState) -> list[Fault]:
    return [] if after.faults is before.faults else [f for f in after.faults if f not in before.faults]


class Log:
    """`lines` keeps the latest; `marks` keeps every event, transfer, battle and fault."""

    def __init__(self) -> None:
        self.lines: list[LogLine] = []
        self.marks: list[LogLine] = []

    def add(self, line: LogLine) -> None:
        """What a script does over and over in the background is noted once a second."""
        recent = (old for old in self.lines[-8:] if 0 < line.frame - old.frame < _REPEATS_WITHIN)
        if line.kind == "command" and any(old[1:] == line[1:] for old in recent):
            return
        self.lines.append(line)
        if line.kind in ("event", "transfer", "battle", "fault"):
            self.marks.append(line)
        if len(self.lines) > _MOST_LINES:
            del self.lines[: _MOST_LINES // 10]

    def cut(self, frame: int) -> None:
        """Forgets all that came after that frame."""
        for lines in (self.lines, self.marks):
            del lines[bisect_right(lines, frame, key=lambda line: line.frame) :]

    def event_at(self, frame: int, source: str = "") -> LogLine | None:
        """The one that began last, of all or of that source."""
        earlier = self.marks[: bisect_right(self.marks, frame, key=lambda line: line.frame)]
        events = (line for line in reversed(earlier) if line.kind == "event")
        return next((line for line in events if line.address and source in ("", line.address.source)), None)


def lines_of_tick(
    frame: int, project: Project, before: GameState, after: GameState, notes: Sequence[Note]
) -> Iterator[LogLine]:
    """For the tick that led to that frame."""
    party, battle, old_battle = after.party(), after.seats[0].battle, before.seats[0].battle
    here = party.map_id, party.current_location
    for note in notes:
        if isinstance(note, Picked) and note.menu.endswith("choices"):
            yield LogLine(frame, "choice", f"Chose “{note.label}”", *here)
        elif isinstance(note, Started | Ran) and (address := address_of(note.thread)):
            origin = note.thread.origin
            if isinstance(note, Started):
                text = f"{origin.name}, page {address.page + 1}" if address.page else origin.name
                yield LogLine(frame, "event", text, origin.map_id, origin.position, address)
            elif isinstance(note.command, EventCommand) and not note.command.is_remark:
                text = note.command.summary(project)
                yield LogLine(frame, "command", text, origin.map_id, origin.position, address)
    is_transferred = party.transferred_at == before.tick != before.party().transferred_at
    if is_transferred or party.map_id != before.party().map_id:
        yield LogLine(frame, "transfer", f"Arrived on {project.name_of(Kind.MAP, party.map_id)}", *here)
    if battle and not old_battle:
        yield LogLine(frame, "battle", f"Battle with {project.name_of(Kind.TROOP, battle.troop)}", *here)
    elif old_battle and old_battle.outcome and not battle:
        yield LogLine(frame, "choice", f"The party {old_battle.outcome}", *here)
    for fault in new_faults(before, after):
        yield LogLine(frame, "fault", str(fault), *here, fault.address)
