"""Where a running command is written, and where it is once its script has been edited."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.commands.base import Block
from engine.model.actors import Placement
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import CellEvent, Command, SpecialEvent
from engine.model.troops import Troop
from engine.state.threads import Address, Thread

Holder = Placement | CellEvent | SpecialEvent | Troop


def find_holder(project: Project, source: str) -> tuple[Map | None, Holder] | None:
    """By its id, with its map. A shared event and a troop have none."""
    if source in project.events:
        return None, project.events[source]
    if source in project.troops:
        return None, project.troops[source]
    return project.find_placement(source) or project.find_cell_event(source)


def every_holder(project: Project) -> list[Holder]:
    """The shared events, the troops, and the entities and cell events of every map."""
    on_maps = (thing for each in project.maps.values() for thing in each.paged)
    return [*project.events.values(), *project.troops.values(), *on_maps]


def scripts_of(project: Project, source: str) -> list[Block]:
    """One for each page."""
    found = find_holder(project, source)
    return [page.script for page in found[1].pages] if found else []


def key_of(command: Command, block: Block) -> str | None:
    """Which of the command's blocks it is: by identity, or failing that by equality."""
    blocks = command.blocks().items()
    keys = [key for key, own in blocks if own is block] or [key for key, own in blocks if own == block]
    return keys[0] if keys else None


def address_of(thread: Thread, offset: int = 0) -> Address | None:
    """Of its next command, or with -1 its last. What a command makes up, as an inn does, is its own."""
    frames = thread.frames
    root = max((n for n, frame in enumerate(frames) if frame.kind == "call"), default=0)
    if not frames or not frames[root].source:
        return None
    address = Address(frames[root].source, 0 if root else thread.page)
    for outer, inner in zip(frames[root:], frames[root + 1 :], strict=False):
        key = key_of(outer.block[outer.index - 1], inner.block) if outer.index else None
        if key is None:
            return replace(address, number=max(0, outer.index - 1))
        address = replace(address, path=(*address.path, (outer.index - 1, key)))
    return replace(address, number=max(0, frames[-1].index + offset))


class MovedCommand(NamedTuple):
    number: int  # if it is gone, that of what followed it
    survives: bool


def fate_of(old: Sequence[Command], new: Sequence[Command], number: int) -> MovedCommand | None:
    """What an edit did to one command. None if the two have nothing in common, as with another page's."""
    shorter = min(len(old), len(new))
    head = next((n for n in range(shorter) if old[n] != new[n]), shorter)
    tail = next((n for n in range(shorter - head) if old[-1 - n] != new[-1 - n]), shorter - head)
    if number < head:
        return MovedCommand(number, True)
    if number >= len(old) - tail:
        return MovedCommand(number + len(new) - len(old), True)
    middle, command = sorted(range(head, len(new) - tail), key=lambda n: abs(n - number)), old[number]
    moved = (n for n in middle if new[n] == command)
    edited = (n for n in middle if new[n].kind == command.kind and new[n] not in old)
    if (found := next(moved, next(edited, None))) is not None:
        return MovedCommand(found, True)
    return MovedCommand(head, False) if head or tail else None


def follow(address: Address, before: Project, after: Project) -> Address | None:
    """None if its command is gone."""
    old_pages, new_pages = scripts_of(before, address.source), scripts_of(after, address.source)
    if address.page >= len(old_pages):
        return None
    if (page := page_for(old_pages[address.page], address.page, new_pages)) is None:
        return None
    old, new, path = old_pages[address.page], new_pages[page], []
    for number, key in (*address.path, (address.number, "")):
        fate = fate_of(old, new, number) if number < len(old) else None
        if not (fate and fate.survives) or (key and key not in new[fate.number].blocks()):
            return None
        path.append((fate.number, key))
        old, new = old[number].blocks().get(key, ()), new[fate.number].blocks().get(key, ())
    return Address(address.source, page, tuple(path[:-1]), path[-1][0])


def page_for(script: Block, page: int, pages: Sequence[Block]) -> int | None:
    """Its own, unless the script has moved to another."""
    if page < len(pages) and pages[page] == script:
        return page
    if script in pages:
        return pages.index(script)
    return page if page < len(pages) else None
