"""The record of an action, and what its functions are given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PyQt6.QtWidgets import QWidget

from editor.ui.common.keymap import Keymap
from editor.ui.common.preferences import Preferences
from editor.ui.help.opener import Help
from editor.ui.keeping.art_watch import ArtWatch
from editor.ui.keeping.disk_watch import DiskWatch
from editor.ui.keeping.originals import Originals
from editor.ui.keeping.safekeeping import Safekeeping
from editor.ui.state.workspace import Workspace
from editor.ui.workbench import Workbench


@dataclass(frozen=True)
class Context:
    window: QWidget
    workspace: Workspace
    bench: Workbench
    preferences: Preferences
    keymap: Keymap
    help: Help
    art: ArtWatch
    originals: Originals
    disk: DiskWatch
    safekeeping: Safekeeping


Question = Callable[[Context], object]


def always(context: Context) -> bool:
    return True


def project_open(context: Context) -> bool:
    return context.workspace.is_open


def map_open(context: Context) -> bool:
    return context.workspace.map is not None


@dataclass(frozen=True)
class Action:
    """Menus, toolbars and shortcuts are all made from these."""

    id: str
    title: str
    icon: str
    shortcut: str  # alternatives are separated by "; "
    function: Callable[[Context], object]
    enabled: Question = project_open
    checked: Question | None = None
    detail: Callable[[Context], str] | None = None  # words that follow the title just now
    help: str = ""
    # Its keys work only in these widgets, as they mean something else in others.
    keys_in: Callable[[Workbench], Sequence[QWidget]] | None = None
    focuses_map: bool = False  # work on the map follows it, so the next keys should go there


def view_flag(
    key: str, title: str, icon: str, shortcut: str, help: str = "", enabled: Question = project_open
) -> Action:
    """Turns on and off the field of the view that the id ends in."""
    field = key.partition(".")[2]

    def is_set(context: Context) -> bool:
        return bool(getattr(context.workspace.view, field))

    return Action(
        key,
        title,
        icon,
        shortcut,
        lambda c: c.workspace.set(**{field: not is_set(c)}),
        enabled,
        is_set,
        help=help,
    )
