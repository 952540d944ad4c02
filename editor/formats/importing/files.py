"""Finds and reads the files that other programs wrote."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.storage.errors import FileError, LimitError, explain
from engine.storage.spelling import folded

_MOST_BYTES = 1 << 30


def locate(beside: Path, reference: str) -> Path:
    """The file that `beside` refers to, also if it was written with backslashes, in another letter case, or
    with the full path that it had on another machine."""
    parts = [part for part in reference.replace("\\", "/").replace("\0", "").split("/") if part]
    absolute = reference.startswith(("/", "\\"))
    plain = Path(os.path.normpath(Path("/" if absolute else beside.parent, *parts)))
    if os.path.isfile(plain):
        return plain
    found = Path(plain.anchor)
    for part in plain.parts[len(found.parts) :]:
        found = _entry(found, part)
    if not os.path.isfile(found) and (absolute or reference[1:2] == ":"):
        found = _entry(beside.parent, plain.name)
    return found if os.path.isfile(found) else plain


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
    with blaming(path):
        if path.stat().st_size > _MOST_BYTES:
            raise LimitError(path, f"it is larger than the limit of {_MOST_BYTES >> 30} GiB")
        if not path.is_file():
            raise ValueError("this is not a file")
        return path.read_bytes()


def looks_like_xml(content: bytes) -> bool:
    return content[:200].removeprefix(codecs.BOM_UTF8).lstrip(b"\xff\xfe\0 \t\r\n").startswith(b"<")


@contextmanager
def blaming(path: Path, where: str = "") -> Iterator[None]:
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
