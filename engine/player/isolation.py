"""Keeps the working folder, which may be a stranger's project, out of every process that we start.

Python, the system's loader and most programs look there for code or settings. So a process starts in
`NEUTRAL_FOLDER` or in an empty one, by a full path from `find_program` or `python_command`.
"""

import os
import shutil
import site
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

NEUTRAL_FOLDER = Path(sys.base_prefix)  # whoever can write there can change Python itself
_OUR_CODE = Path(__file__).parents[2]


@contextmanager
def in_neutral_folder() -> Iterator[None]:
    """For as long as a window is open, since Qt loads libraries and starts browsers by itself."""
    before = Path.cwd()
    os.chdir(NEUTRAL_FOLDER)
    try:
        yield
    finally:
        with suppress(OSError):  # it may have been renamed meanwhile
            os.chdir(before)


def find_program(name: str, folders: list[Path] | None = None) -> str | None:
    """Its full path, from `folders` or else PATH. Windows would look in the working folder first."""
    endings = os.environ.get("PATHEXT", ".EXE").split(";") if sys.platform == "win32" else [""]
    files = (folder / f"{name}{ending}" for folder in folders or _folders_in("PATH") for ending in endings)
    return next(filter(None, map(shutil.which, map(str, files))), None)


def python_command(module: str, *arguments: str) -> list[str]:
    """Runs a module in this Python. Start it with PYTHONPATH set to `python_path()`."""
    return [sys.executable, "-P", "-m", module, *arguments]


def python_path() -> str:
    """Where another Python finds this very Tilewright and its plug-ins."""
    installed = any(Path(each) == _OUR_CODE for each in (*site.getsitepackages(), site.getusersitepackages()))
    ours = [] if installed else [_OUR_CODE]
    return os.pathsep.join(map(str, [*ours, *_folders_in("PYTHONPATH")]))


def _folders_in(variable: str) -> list[Path]:
    """An empty or relative entry would stand for the working folder."""
    entries = (Path(entry.strip('"')) for entry in os.environ.get(variable, "").split(os.pathsep))
    return [entry for entry in entries if entry.is_absolute()]
