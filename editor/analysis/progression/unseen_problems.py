"""Dialogue that nobody can see, as warnings. It loads nothing of the prover."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from editor.analysis.checks.problem import Problem, fingerprint, quoted, warning
from engine.model.fields import Hint
from engine.model.frozen import Record
from engine.model.played import played
from engine.model.project import Project
from engine.model.scripts import Command
from engine.model.shapes import hinted_fields
from engine.model.wording import counted
from engine.rules.events.addresses import find_holder
from engine.state.threads import Address

UNSEEN = "unseen-dialogue"


class UnseenLines(NamedTuple):
    first: Address
    lines: int  # with those that follow it
    cause: str


class Unseen(NamedTuple):
    found: tuple[UnseenLines, ...] = ()
    unjudged: int = 0  # lines about which the prover cannot tell


def text_of(command: Command) -> str:
    """What it shows in a dialogue box, if anything."""
    if not getattr(command, "only_speaks", False):
        return ""
    return " ".join(getattr(command, name) for name in hinted_fields(type(command), Hint.DIALOGUE)).strip()


def unseen_problems(project: Project, found: Iterable[UnseenLines]) -> Iterator[Problem]:
    """The project may have been reworded since they were found, but must have the same commands."""
    for first, lines, cause in found:
        holders = find_holder(played(project), first.source)
        assert holders
        page = holders[1].pages[first.page]
        trail: list[Record] = [*filter(None, holders), *([] if page is holders[1] else [page])]
        block = page.script
        for number, key in first.path:
            trail.append(block[number])
            block = block[number].blocks()[key]
        text = text_of(command := block[first.number])
        more = f" and {counted(lines - 1, 'more line')}" if lines > 1 else ""
        words = f"nobody can ever see {quoted(text)}{more}. {cause}".rstrip()
        yield warning(UNSEEN, (*trail, command), words, fingerprint(text))
