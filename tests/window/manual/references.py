"""The pages that are made from the declarations of commands and actions."""

import re
from typing import get_args

from editor.session.actions import ACTIONS
from editor.session.requests import WindowArea
from editor.ui.forms.nested_fields import help_of
from editor.ui.main_window import menu_layout
from editor.ui.main_window.features import all_actions
from engine import EventCommand, EventCondition, Mind
from engine.commands.base import Group
from engine.model.fields import Hint
from engine.model.shapes import shapes, title_of

_MADE = "<!-- Made by `python3 dev.py manual`. Edit the declarations, not this page. -->"


def _cell(text):
    return re.sub(r"([|*_<\[\]\\])", r"\\\1", text)


def _table(headings, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))


def _page(title, *parts):
    return "\n\n".join((f"# {title}", _MADE, *parts)) + "\n"


def _fields(member):
    shown = (name for name, shape in shapes(member).items() if not shape.hinted(Hint.HIDDEN))
    return " ".join(
        f"*{_cell(title_of(member, name))}:* {_cell(member.model_fields[name].description or '')}".strip()
        for name in shown
    )


def _members(noun, members):
    own = (member for member in members if "." not in member.kind and member.__module__.startswith("engine."))
    rows = [(f"**{member.title}**", _cell(help_of(member)), _fields(member)) for member in own]
    return _table((noun, "does", "fields"), sorted(rows))


def commands():
    parts = ["What a [script](events.md#the-script-editor) can do and ask, and how an entity can move."]
    for group in get_args(Group):
        members = (
            member for member in EventCommand.kinds().values() if member.group == group and member.is_offered
        )
        parts += [f"## {group}", _members("command", members)]
    parts += ["## Conditions", _members("condition", EventCondition.kinds().values())]
    parts += ["## Intelligences", _members("Intelligence", Mind.kinds().values())]
    return _page("Event commands", *parts)


def _actions(keys):
    def row(action):
        return (
            _cell(action.title.rstrip("…")),
            _cell(action.keys.replace("; ", " or ")),
            _cell(action.help),
        )

    return _table(("action", "keys", "does"), (row(ACTIONS[key]) for key in keys))


def shortcuts():
    parts = ["These are the usual keys; **Edit › Shortcuts** changes them. On macOS, read Cmd for Ctrl."]
    left = sorted(key for key, action in all_actions().items() if action.area is not WindowArea.DATABASE)
    for title, entries in menu_layout.MENUS.items():
        listed = [entry for entry in entries.split() if entry in left]
        left = [key for key in left if key not in listed]
        parts += [f"## {title.replace('&', '')}", _actions(listed)]
    slots = [key for key in left if key.startswith("slot.")]
    parts += [
        "## In panels and submenus",
        _actions(key for key in left if key not in slots or key.endswith("1")),
    ]
    parts += [
        "Slots 2 to 9 work likewise. [The game](controls.md) and the [database](database.md) have more keys."
    ]
    return _page("Menus and keys", *parts)


PAGES = {"commands.md": commands, "shortcuts.md": shortcuts}
