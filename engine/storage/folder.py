"""A project as a folder of files."""

import itertools
import os
import re
import stat
from collections.abc import Iterator, Mapping
from functools import cache, partial
from pathlib import Path

from engine.model.fields import Kind
from engine.model.project import Project
from engine.storage import atomic, collector, layout, map_outline
from engine.storage.errors import FileError, os_errors_about, refuse_oversized
from engine.storage.progress import Progress, no_progress
from engine.storage.save_lock import save_lock, wait_for_save

_SURROGATE = re.compile("[\ud800-\udfff]")


def project_root(path: Path) -> Path:
    """People point at a project by its folder or by its project.json."""
    return path.parent if path.name == layout.SETTINGS_FILE else path


def load_folder(
    root: Path, progress: Progress = no_progress, damaged: dict[str, FileError] | None = None
) -> Project:
    """Given `damaged`, a file that cannot be read is noted there and left out."""
    if not root.is_dir():
        raise FileError(root, "no such folder")
    wait_for_save(root)
    old = interrupted_inside(root)
    shown = {path: root / path for path in (*files_in(root), *old)}
    sources = {path: old.get(path, file) for path, file in shown.items()}
    files = {path: source for path, source in sources.items() if source}
    if layout.SETTINGS_FILE not in files:
        raise FileError(root, f"this is not a Tilewright project: it has no {layout.SETTINGS_FILE}")

    turns, leads_out = itertools.count(), cache(partial(_escapes, root))

    def read(path: str) -> bytes:
        progress(path, next(turns), len(files))
        if os.path.islink(files[path]) or leads_out(files[path].parent):  # noqa: PTH114, which never raises
            _refuse_escape(root, files[path])
        if _SURROGATE.search(path):
            raise FileError(shown[path], "its name is not valid text; rename it")
        if layout.kind_at(path) is Kind.MAP:
            _refuse_large_map(files[path], shown[path])
        return read_plain_file(files[path], shown[path])

    with collector.collector_paused():
        return layout.from_files(files, read, lambda path: str(shown[path]), damaged)


def _refuse_large_map(file: Path, shown: Path) -> None:
    with os_errors_about(shown):
        if file.is_file() and (size := file.stat().st_size) > map_outline.QUICK_TO_PARSE:
            refuse_oversized(shown, size)
            with file.open("rb") as stream:
                map_outline.refuse_large_map(stream, shown)


def read_file(root: Path, path: str) -> bytes | None:
    """None if there is no such file."""
    _refuse_escape(root, root / path)
    return read_plain_file(root / path, root / path) if os.path.isfile(root / path) else None


def read_plain_file(file: Path, shown: Path) -> bytes:
    """A pipe or a device would never end."""
    with os_errors_about(shown):
        found = file.stat()
        if not stat.S_ISREG(found.st_mode):
            raise FileError(shown, "this is not a file")
        refuse_oversized(shown, found.st_size)
        return file.read_bytes()


def save_folder(
    project: Project,
    root: Path,
    previous: Project | None = None,
    progress: Progress = no_progress,
    along: Mapping[str, bytes] | None = None,
) -> None:
    """Save all or nothing. `previous` is what the folder was last known to hold.

    Only parts that differ from it are written, and only parts that it had are ever deleted.
    `progress` may cancel it until the first file is touched. The files in `along` are written as they are.
    """
    before = layout.parts_of(previous) if previous and (root / layout.SETTINGS_FILE).exists() else {}
    after = layout.parts_of(project) | dict(along or {})
    changes: dict[str, bytes | None] = dict.fromkeys(sorted(before.keys() - after.keys()))
    due = [
        path
        for path, part in after.items()
        if not layout.is_same(before.get(path), part) or not os.path.exists(f"{root}/{path}")
    ]
    for number, path in enumerate(due):
        progress(path, number, len(due))
        changes[path] = layout.content_of(after[path])
    progress("Writing", len(due), len(due))
    for path in changes:
        _refuse_escape(root, root / path)
    with save_lock(root):
        if not interrupted_inside(root):
            changes = {path: content for path, content in changes.items() if not _holds(root / path, content)}
        if changes:
            atomic.write_files(root, changes)


def require_vacant(root: Path) -> None:
    """A new project never mixes with other files. Hidden ones, such as a git repository, do not count."""
    with os_errors_about(root):
        if root.exists() and not root.is_dir():
            raise FileError(root, "a file of that name already exists")
        if root.exists() and _holds_files(root):
            raise FileError(root, "the folder is not empty; choose a new or empty one")


def refuse_project_file(path: Path) -> None:
    """An export must not land on a file that some project is made of."""
    path = Path(os.path.realpath(path))
    for root in path.parents:
        if layout.is_part(path.relative_to(root).as_posix()) and os.path.isfile(root / layout.SETTINGS_FILE):
            raise FileError(path, "this is one of a project's own files; write somewhere else")


def _holds_files(folder: Path) -> bool:
    """Empty folders do not count: a first save that failed may have left some."""
    entries = (entry for entry in folder.iterdir() if not entry.name.startswith("."))
    return any(entry.is_symlink() or not entry.is_dir() or _holds_files(entry) for entry in entries)


def _holds(file: Path, content: bytes | None) -> bool:
    try:
        return content is not None and file.stat().st_size == len(content) and file.read_bytes() == content
    except OSError:
        return False


def files_in(root: Path) -> Iterator[str]:
    """The relative paths of all that lies in a project's folders, parts or not. Raises FileError."""
    if (root / layout.SETTINGS_FILE).is_file():
        yield layout.SETTINGS_FILE
    # The editor asks at every second, so a path is followed only where there is a link.
    base = f"{root}/"
    is_link = cache(lambda top: _is_link(base + top))
    for top in (layout.ASSETS, *layout.FOLDERS.values()):
        if is_link(top) or is_link(top.partition("/")[0]):
            _refuse_escape(root, root / top)
        waiting = [top]
        while waiting:
            folder = waiting.pop()
            for entry in _entries_of(base + folder):
                if not _is_folder(entry):
                    yield f"{folder}/{entry.name}"
                elif _is_link(entry.path) and _escapes(root, Path(entry.path)):
                    yield f"{folder}/{entry.name}"  # so that it is refused by name
                elif not entry.is_symlink():
                    waiting.append(f"{folder}/{entry.name}")


def _entries_of(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise FileError.from_os(error.filename, error) from None


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False


def _is_link(path: str) -> bool:
    """On Windows also a junction."""
    try:
        found = os.lstat(path)
    except OSError:
        return False
    return stat.S_ISLNK(found.st_mode) or bool(getattr(found, "st_reparse_tag", 0))


def interrupted_inside(root: Path, is_ours: atomic.IsOurs = layout.is_part) -> dict[str, Path | None]:
    """As `interrupted_write`, but it refuses a stranger's work folder whose links aim at other files."""
    work = root / atomic.WORK_FOLDER
    _refuse_escape(root, work)
    for folder, inner, names in os.walk(work):
        for name in (*inner, *names):
            _refuse_escape(root, Path(folder, name))
    old = atomic.interrupted_write(root, is_ours)
    for path in old:
        _refuse_escape(root, root / path)
    return old


def _escapes(root: Path, file: Path) -> bool:
    return not Path(os.path.realpath(file)).is_relative_to(os.path.realpath(root))


def _refuse_escape(root: Path, file: Path) -> None:
    if _escapes(root, file):
        raise FileError(file, "it is a link that leads out of the project")
