"""Declares the actions of every feature."""

import importlib.util
import pkgutil
from functools import cache

import editor.ui
from editor.session.actions import ACTIONS, Action


@cache
def all_actions() -> dict[str, Action]:
    """By id. A feature's are found by its `actions` module, and need no registration."""
    for feature in pkgutil.iter_modules(editor.ui.__path__, "editor.ui."):
        if feature.ispkg and importlib.util.find_spec(f"{feature.name}.actions"):
            importlib.import_module(f"{feature.name}.actions")
    return ACTIONS
