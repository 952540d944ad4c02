"""Actions: all that a menu, a button or a key can do. Each is a function of the session."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from editor.session.requests import WindowArea
from editor.session.session import Session

F = TypeVar("F", bound=Callable[[Session], object])
Predicate = Callable[[Session], object]


def always(session: Session) -> bool:
    return True


def project_open(session: Session) -> bool:
    return session.is_open


def map_open(session: Session) -> bool:
    return session.map is not None


def can_paint(session: Session) -> bool:
    """Whether a map is in front, in a mode that paints."""
    return map_open(session) and session.tools.mode.paints and not session.view.world


def cells_selected(session: Session) -> bool:
    return can_paint(session) and session.selection.region is not None


@dataclass(frozen=True)
class Action:
    """Used as a decorator, it declares the function's action. The function's docstring is its help."""

    id: str
    title: str
    icon: str = ""
    keys: str = ""  # alternatives are separated by "; "
    enabled: Predicate = project_open
    checked: Predicate | None = None
    detail: Callable[[Session], str] | None = None  # words that follow the title just now
    offered: Predicate = always  # if not, it is hidden; only the Database window's buttons come and go
    area: WindowArea | None = None  # its keys work only there, as they mean something else in others
    focuses_map: bool = False  # work on the map follows it, so the next keys should go there
    help: str = ""
    function: Callable[[Session], object] = always

    def __call__(self, function: F) -> F:
        self.declare(function, inspect.getdoc(function) or "")
        return function

    def declare(self, function: Callable[[Session], object], help_text: str) -> None:
        """For actions that are made in a loop."""
        assert self.id not in ACTIONS
        ACTIONS[self.id] = replace(self, function=function, help=help_text)

    def run(self, session: Session, focus: WindowArea | None = None) -> None:
        """`focus` is what has the keyboard."""
        session.focus = focus
        self.function(session)
        if self.focuses_map:
            session.requests.focus.emit(WindowArea.MAP)


ACTIONS: dict[str, Action] = {}  # those of the modules that have been imported
