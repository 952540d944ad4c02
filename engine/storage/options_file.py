"""A player's options as JSON, which lies beside their saved games."""

import json
from contextlib import suppress
from dataclasses import asdict, fields, replace
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from engine.state.options import DEFAULT_OPTIONS, Options
from engine.storage.atomic import write_file
from engine.storage.errors import FileError, os_errors_about
from engine.storage.folder import read_plain_file

OPTIONS_FILE = "options.json"


@cache
def _adapter() -> TypeAdapter[Options]:
    return TypeAdapter(Options)


def dump_options(options: Options) -> str:
    """Only those that differ from the usual."""
    usual = asdict(DEFAULT_OPTIONS)
    return json.dumps({name: value for name, value in asdict(options).items() if value != usual[name]})


def load_options(text: str | bytes) -> Options:
    """Never fails: whatever cannot be read, be it one option or the whole file, is as usual."""
    try:
        stored = json.loads(text)
    except (ValueError, RecursionError):
        return DEFAULT_OPTIONS
    options = DEFAULT_OPTIONS
    for name in (field.name for field in fields(Options)):
        if isinstance(stored, dict) and name in stored:
            with suppress(ValueError):
                value = getattr(_adapter().validate_python({name: stored[name]}), name)
                options = replace(options, **{name: value})
    return options


def read_options(folder: Path) -> Options:
    """The usual ones, if the folder has none that can be read."""
    file = folder / OPTIONS_FILE
    try:
        return load_options(read_plain_file(file, file))
    except FileError:
        return DEFAULT_OPTIONS


def write_options(folder: Path, options: Options) -> None:
    """Whole or not at all. Raises FileError."""
    with os_errors_about(folder):
        folder.mkdir(parents=True, exist_ok=True)
    write_file(folder / OPTIONS_FILE, dump_options(options).encode())
