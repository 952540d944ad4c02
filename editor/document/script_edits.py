"""Edits to a script, addressed by a path into its nested blocks."""

from collections.abc import Callable
from typing import NamedTuple

from engine.model.scripts import Command

Block = tuple[Command, ...]


class Line(NamedTuple):
    """`path` leads to a block: at each level, a command's index and the name of one of its blocks."""

    path: tuple[tuple[int, str], ...]
    number: int

    def moved(self, lines: int) -> "Line":
        return Line(self.path, self.number + lines)


def block_at(script: Block, line: Line) -> Block | None:
    for number, name in line.path:
        if number >= len(script) or name not in script[number].blocks():
            return None
        script = script[number].blocks()[name]
    return script


def command_at(script: Block, line: Line) -> Command | None:
    block = block_at(script, line) or ()
    return block[line.number] if 0 <= line.number < len(block) else None


def _rewrite(script: Block, path: tuple[tuple[int, str], ...], change: Callable[[Block], Block]) -> Block:
    if not path:
        return change(script)
    number, name = path[0]
    command = script[number].evolve(**{name: _rewrite(script[number].blocks()[name], path[1:], change)})
    return (*script[:number], command, *script[number + 1 :])


def splice(script: Block, line: Line, removed: int, *added: Command) -> Block:
    """Take so many commands out at a line, and put others there."""
    return _rewrite(
        script, line.path, lambda block: (*block[: line.number], *added, *block[line.number + removed :])
    )
