"""What merging three versions of a value gives."""

from typing import Any, NamedTuple

from engine.model.frozen import same


class UnmergeableError(ValueError):
    """The two versions of a file can only be kept whole."""


class Merged(NamedTuple):
    """The result with every conflict decided for one side, and for the other. With none, they are one."""

    ours: Any
    theirs: Any

    @property
    def is_clean(self) -> bool:
        return self.ours is self.theirs


def agreed(value: object) -> Merged:
    return Merged(value, value)


def either(ours: object, theirs: object) -> Merged:
    """A conflict, unless the two are the same."""
    return agreed(ours) if same(ours, theirs) else Merged(ours, theirs)
