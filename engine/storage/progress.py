"""How long work tells of its progress, and is stopped."""

from collections.abc import Callable

# Is told what is being worked on, how many are done and how many there are. It may raise to cancel.
Progress = Callable[[str, int, int], None]


def no_progress(name: str, done: int, total: int) -> None:
    """For callers that do not care."""
