"""Edits to a script, addressed by a path into its nested blocks."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from engine.model.scripts import Command, within_depth

Block = tuple[Command, ...]
Path = tuple[tuple[int, str], ...]


class ScriptLine(NamedTuple):
    """`path` leads to a block: at each level, a command's index and the key of one of its blocks."""

    path: Path
    number: int

    def moved(self, lines: int) -> "ScriptLine":
        return ScriptLine(self.path, self.number + lines)


def is_inside(line: ScriptLine, outer: ScriptLine) -> bool:
    """Whether it lies in one of that command's blocks, however deep."""
    depth = len(outer.path)
    return len(line.path) > depth and line.path[:depth] == outer.path and line.path[depth][0] == outer.number


def owner_of(path: Path) -> ScriptLine:
    """The command that has the block. The path is not empty."""
    return ScriptLine(path[:-1], path[-1][0])


def block_at(script: Block, line: ScriptLine) -> Block | None:
    """The block that the line lies in. None if the script has no such block."""
    for number, key in line.path:
        if number >= len(script) or key not in script[number].blocks():
            return None
        script = script[number].blocks()[key]
    return script


def command_at(script: Block, line: ScriptLine) -> Command | None:
    block = block_at(script, line) or ()
    return block[line.number] if 0 <= line.number < len(block) else None


def commands_before(script: Block, line: ScriptLine) -> Block:
    """Those above it in its own block and in the blocks around that, from top to bottom."""
    before: Block = ()
    for number, key in line.path:
        before, script = (*before, *script[:number]), script[number].blocks()[key]
    return (*before, *script[: line.number])


def places_in(script: Block, path: Path = ()) -> Iterator[ScriptLine]:
    """Everywhere that a command could be put, from top to bottom."""
    for number, command in enumerate(script):
        yield ScriptLine(path, number)
        for key, block in command.blocks().items():
            yield from places_in(block, (*path, (number, key)))
    yield ScriptLine(path, len(script))


def _rewrite(script: Block, path: Path, change: Callable[[Block], Block]) -> Block:
    if not path:
        return change(script)
    number, key = path[0]
    command = script[number].with_block(key, _rewrite(script[number].blocks()[key], path[1:], change))
    return (*script[:number], command, *script[number + 1 :])


def splice(script: Block, line: ScriptLine, removed: int, *added: Command) -> Block:
    """Take so many commands out at a line, and put others there. Raises ValueError if they nest too deep."""
    first, past = line.number, line.number + removed
    return within_depth(_rewrite(script, line.path, lambda block: (*block[:first], *added, *block[past:])))


def without(script: Block, lines: Sequence[ScriptLine]) -> Block:
    """`lines` run from top to bottom, and none is inside another."""
    for line in reversed(lines):
        script = splice(script, line, 1)
    return script


def move(script: Block, lines: Sequence[ScriptLine], to: ScriptLine) -> tuple[Block, list[ScriptLine]]:
    """Also returns where they are afterwards. `to` is a place in the script as it is, and not inside them."""

    def once_gone(path: Path, number: int) -> int:
        return number - sum(line.path == path and line.number < number for line in lines)

    commands = list(filter(None, (command_at(script, line) for line in lines)))
    path = tuple((once_gone(to.path[:depth], number), key) for depth, (number, key) in enumerate(to.path))
    first = ScriptLine(path, once_gone(to.path, to.number))
    return splice(without(script, lines), first, 0, *commands), [first.moved(n) for n in range(len(commands))]


def next_place(script: Block, lines: Sequence[ScriptLine], way: int) -> ScriptLine | None:
    """One row up (-1) or down (1), into and out of branches as they come."""
    places = [place for place in places_in(script) if not any(is_inside(place, line) for line in lines)]
    at = places.index(lines[0] if way < 0 else lines[-1].moved(1)) + way
    return places[at] if 0 <= at < len(places) else None
