"""Finds and reads the files that other programs wrote, and no others."""

import codecs
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath
from typing import TypeVar

from editor.files import real_path
from editor.formats.report import Report
from engine.storage.errors import FileError, LimitError, explain
from engine.storage.spelling import folded

_MOST_BYTES = 1 << 30
T = TypeVar("T")
FROM_OUTSIDE = "Taken from outside the chosen folder"


def locate(beside: Path, reference: str) -> Path:
    """The file that `beside` refers to, also if it was written with backslashes, in another letter case, or
    with the full path that it had on another machine."""
    written = reference.replace("\\", "/").replace("\0", "")
    plain = Path(os.path.normpath(beside.parent / written))
    if plain.drive != beside.drive and _is_on_the_internet(plain):
        return _entry(beside.parent, plain.name)
    if os.path.isfile(plain):
        return plain
    found = Path(plain.anchor)
    for part in plain.parts[len(found.parts) :]:
        found = _entry(found, part)
    if not os.path.isfile(found) and PureWindowsPath(written).anchor:
        found = _entry(beside.parent, plain.name)
    return found if os.path.isfile(found) else plain


def _is_on_the_internet(path: Path) -> bool:
    """Windows would sign in to whatever server a stranger's map names. One with a plain name is local."""
    return path.drive.startswith("\\") and not re.fullmatch(
        r"\\\\(?!\d+\\|0x)[\w-]+\\.*", path.drive, re.ASCII
    )


def _entry(folder: Path, name: str) -> Path:
    if os.path.exists(folder / name):
        return folder / name
    with suppress(OSError):
        for entry in folder.iterdir():
            if folded(entry.name) == folded(name):
                return entry
    return folder / name


def read_bytes(path: Path) -> bytes:
    """Raises FileError, also for a file that is past the limit or is a device."""
    with errors_about(path):
        if path.stat().st_size > _MOST_BYTES:
            raise LimitError(path, f"it is larger than the limit of {_MOST_BYTES >> 30} GiB")
        if not path.is_file():
            raise ValueError("this is not a file")
        return path.read_bytes()


def looks_like_xml(content: bytes) -> bool:
    return content[:200].removeprefix(codecs.BOM_UTF8).lstrip(b"\xff\xfe\0 \t\r\n").startswith(b"<")


@contextmanager
def errors_about(path: Path, where: str = "") -> Iterator[None]:
    """Whatever is wrong with the data in the block becomes a FileError about this file."""
    try:
        yield
    except OSError as error:
        raise FileError.from_os(path, error) from None
    except OverflowError:
        raise FileError(path, "a number in it is too large", where) from None
    except ValueError as error:
        field, cause = explain(error)
        raise FileError(path, cause, ", ".join(filter(None, (where, field and f"field {field}")))) from None
    except RecursionError:
        raise FileError(path, "it is nested too deeply") from None


class Sources:
    """Which files an import may read. They may be a stranger's, and name any file on this computer.

    A file that is named plainly may lie anywhere, and is reported if it lies outside what was chosen.
    A link hides where a file lies, so it is followed only to the inside. Choosing a file chooses its folder.
    """

    def __init__(self, chosen: Sequence[Path], report: Report) -> None:
        paths = [plain_path(path) for path in chosen]
        self.folders = {path if os.path.isdir(path) else path.parent for path in paths}
        self._inside = {real_path(path) for path in (*paths, *self.folders)}
        self._report = report
        self._reported: set[Path] = set()
        self.standing_in: dict[Path, bytes | None] = {}  # is read in place of the disk; None for no file
        self.asked_for: set[Path] = set()  # also those that are missing
        self.contents: dict[Path, bytes] = {}  # of those that were read, by their plain paths

    def is_chosen(self, folder: Path) -> bool:
        """Whether it is one that was chosen, or lies in one."""
        return not self.folders.isdisjoint((folder, *folder.parents))

    def exists(self, file: Path) -> bool:
        self.asked_for.add(plain_path(file))
        return self.standing_in[file] is not None if file in self.standing_in else os.path.exists(file)

    def read(self, file: Path, parse: Callable[[Path, bytes], T]) -> T:
        """What `parse` makes of the file and its content. Raises FileError."""
        self.asked_for.add(plain_path(file))
        if file in self.standing_in and self.standing_in[file] is None:
            raise FileError(file, "no such file or directory")
        with errors_about(file):
            real = real_path(file)
            is_outside = self._inside.isdisjoint((real, *real.parents))
            if is_outside and real != self._place_without_links(plain_path(file)):
                raise FileError(file, "it is reached through a link that leads out of the chosen folder")
        content = self.standing_in.get(file) or read_bytes(file)
        parsed = parse(file, content)
        self.contents[plain_path(file)] = content
        if is_outside and real not in self._reported:
            self._reported.add(real)
            self._report.note(FROM_OUTSIDE, str(real))
        return parsed

    def _place_without_links(self, file: Path) -> Path:
        """Links on the way to a chosen folder are the designer's own, and do not count."""
        own = {above for folder in self.folders for above in (folder, *folder.parents)}
        start = next((folder for folder in file.parents if folder in own), Path(file.anchor))
        return real_path(start) / file.relative_to(start)


def plain_path(path: Path) -> Path:
    """Absolute, with no step upwards in it, and with its links not followed."""
    return Path(os.path.normpath(path.absolute()))
