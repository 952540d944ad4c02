"""Makes Tilewright the merge driver of a project's repository."""

import shlex
import subprocess
import sys
from pathlib import Path

from engine.storage.atomic import write_file
from engine.storage.errors import FileError
from engine.storage.folder import read_file
from engine.storage.layout import FOLDERS, SETTINGS_FILE

_ATTRIBUTES = [
    f"/{pattern} merge=tilewright text eol=lf"
    for pattern in (SETTINGS_FILE, *(f"{f}/*.json" for f in FOLDERS.values()))
]


def _git(root: Path, *arguments: str) -> str:
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=root, capture_output=True, text=True, errors="replace", check=False
        )
    except OSError:
        raise FileError(root, "git is not installed, or cannot be run") from None
    if done.returncode:
        outside = "not a git repository" in done.stderr
        raise FileError(
            root, "it is not in a git repository" if outside else f"git says: {done.stderr.strip()}"
        )
    return done.stdout.strip()


def set_up_git(root: Path) -> None:
    """.gitattributes is for everyone; the driver is set for this clone alone. Raises FileError."""
    _git(root, "rev-parse", "--git-dir")
    # -P keeps a folder named "editor" in the repository from being run in our place.
    python = shlex.quote(Path(sys.executable).as_posix()).replace("%", "%%")
    command = f"{python} -P -m editor merge %O %A %B --path %P"
    _git(root, "config", "--local", "merge.tilewright.name", "Tilewright, cell by cell")
    _git(root, "config", "--local", "merge.tilewright.driver", command)
    file = root / ".gitattributes"
    old = read_file(root, file.name) or b""
    if missing := [line for line in map(str.encode, _ATTRIBUTES) if line not in old.splitlines()]:
        write_file(file, b"\n".join([*old.splitlines(), *missing, b""]))
