"""Makes Tilewright the merge driver of a project's repository."""

import shlex
import subprocess
from pathlib import Path

from engine.player.isolation import NEUTRAL_FOLDER, find_program, python_command, python_path
from engine.storage.atomic import write_file
from engine.storage.errors import FileError
from engine.storage.folder import read_file
from engine.storage.layout import FOLDERS, SETTINGS_FILE, is_asset, is_part

_PATTERNS = SETTINGS_FILE, *(f"{folder}/*.json" for folder in FOLDERS.values())
_ATTRIBUTES = [f"/{pattern} merge=tilewright text eol=lf" for pattern in _PATTERNS]


def _git(root: Path, *arguments: str) -> str:
    if not (git := find_program("git")):
        raise FileError(root, "git is not installed")
    # Files named HEAD, config and so on in a project must not pass for its repository.
    command = [git, "-C", str(root.absolute()), "-c", "safe.bareRepository=explicit", *arguments]
    try:
        done = subprocess.run(command, cwd=NEUTRAL_FOLDER, capture_output=True, text=True, errors="replace")
    except OSError:
        raise FileError(root, "git cannot be run") from None
    if done.returncode and "not a git repository" in done.stderr:
        raise FileError(root, "it is not in a git repository")
    if done.returncode:
        raise FileError(root, f"git says: {done.stderr.strip()}")
    return done.stdout.strip()


def set_up_git(root: Path) -> list[str]:
    """.gitattributes is for everyone; the driver is set for this clone alone. Raises FileError.

    Returns the files of a merge under way that it has merged again.
    """
    _git(root, "rev-parse", "--git-dir")
    # git starts the driver inside the repository, through a shell that wants forward slashes on Windows too.
    python, *arguments = python_command("editor", "merge")
    start = f"PYTHONPATH={shlex.quote(python_path())} {shlex.join([Path(python).as_posix(), *arguments])}"
    command = f"{start.replace('%', '%%')} %O %A %B --path %P"
    _git(root, "config", "--local", "merge.tilewright.name", "Tilewright, cell by cell")
    _git(root, "config", "--local", "merge.tilewright.driver", command)
    file = root / ".gitattributes"
    old = read_file(root, file.name) or b""
    if missing := [line for line in map(str.encode, _ATTRIBUTES) if line not in old.splitlines()]:
        write_file(file, b"\n".join([*old.splitlines(), *missing, b""]))
    return _merged_again(root)


def _merged_again(root: Path) -> list[str]:
    """The files in which a merge by lines has left its markers get the driver's merge instead."""
    unmerged = {line.partition("\t")[2] for line in _git(root, "ls-files", "--unmerged", "-z").split("\0")}
    paths = sorted(path for path in unmerged if is_part(path) and not is_asset(path))
    marked = [path for path in paths if b"\n<<<<<<< " in (read_file(root, path) or b"")]
    if marked:
        _git(root, "--literal-pathspecs", "checkout", "--merge", "--", *marked)
    return marked
