"""Keeps the methods that dataclasses and named tuples generate, compiled, as Python keeps a module's code.

Python writes the text of those methods and compiles it at every launch, which is a tenth of the launch.
"""

import collections
import dataclasses
import marshal
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from types import CodeType
from typing import Any

Compiled = dict[str, CodeType]  # by its text


def cache_file(name: str) -> Path:
    """It lies with this package's bytecode, and so is trusted no more than that is."""
    return Path(cache_from_source(f"{Path(__file__).with_name(name)}-generated.py"))


@contextmanager
def generated_code_kept(file: Path) -> Iterator[None]:
    """For the classes that are made within it. Without the file they are made as usual, and it is written."""
    known, used = _read(file), Compiled()

    def run(runner: Callable[..., Any], source: str, *scopes: Any) -> Any:
        code = used[source] = known.get(source) or compile(source, "<string>", runner.__name__)
        return runner(code, *scopes)

    # A name of the module's own goes before the built-in one.
    vars(dataclasses)["exec"], vars(collections)["eval"] = partial(run, exec), partial(run, eval)
    try:
        yield
    finally:
        del vars(dataclasses)["exec"], vars(collections)["eval"]
    if used.keys() - known.keys() and not sys.dont_write_bytecode:
        _write(file, used)


def _read(file: Path) -> Compiled:
    with suppress(OSError, EOFError, ValueError, TypeError):
        content = file.read_bytes()
        if content.startswith(MAGIC_NUMBER):
            return dict(marshal.loads(content.removeprefix(MAGIC_NUMBER)))
    return {}


def _write(file: Path, compiled: Compiled) -> None:
    """Whole or not at all, since another launch may be reading it."""
    draft = file.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        try:
            draft.write_bytes(MAGIC_NUMBER + marshal.dumps(compiled))
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
