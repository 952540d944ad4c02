"""The one error that reading and writing files raise."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath

from pydantic import ValidationError

from engine.model.limits import MAX_FILE_BYTES

_LONGEST_PATH = 259  # characters of a path on Windows, unless long paths are turned on


class FileError(Exception):
    """Names the file, the line or field where that is known, and the cause in plain words."""

    def __init__(self, file: str | PurePath, cause: str, where: str = "") -> None:
        cause = re.sub(r"(\d{20})\d+", r"\1…", cause)
        super().__init__(f"{file}, {where}: {cause}" if where else f"{file}: {cause}")
        self.file = str(file)
        self.cause = cause
        self.where = where

    @staticmethod
    def from_os(file: str | PurePath, error: OSError) -> "FileError":
        if isinstance(error, FileNotFoundError):  # which each system words in its own way
            length = len(str(error.filename or file))
            if sys.platform == "win32" and length > _LONGEST_PATH:
                advice = "move the project to a folder with a shorter path"
                return FileError(file, f"its path has {length} characters, and Windows takes 259; {advice}")
            return FileError(file, "no such file or directory")
        return FileError(file, (error.strerror or str(error)).lower())


class LimitError(FileError):
    """The file is sound, but larger than what is allowed."""


class TooNewError(FileError):
    """The file is from a later version, which may have put things in it that this one would lose."""


@contextmanager
def os_errors_about(file: str | PurePath) -> Iterator[None]:
    """An OSError in the block becomes a FileError about this file."""
    try:
        yield
    except OSError as error:
        raise FileError.from_os(file, error) from None


def refuse_oversized(file: str | PurePath, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError(file, f"it is larger than the limit of {MAX_FILE_BYTES >> 30} GiB")


def explain(error: ValueError) -> tuple[str, str]:
    """The field and the cause of the first thing wrong with a value."""
    if not isinstance(error, ValidationError):
        return "", str(error)
    first = error.errors(include_url=False)[0]
    field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"]).lstrip(".")
    if len(field) > 120:
        field = f"{field[:60]}…{field[-40:]}"
    cause = {
        "missing": "it is required, but missing",
        "extra_forbidden": "there is no such field",
        "unexpected_keyword_argument": "there is no such field",
        "value_error": first["msg"].removeprefix("Value error, "),
    }.get(first["type"])
    if cause is None:
        cause = first["msg"].replace("Input should", "it should").replace("a valid tuple", "a list")
        cause = cause.partition(", unable to")[0]
        if isinstance(first["input"], str | int | float):
            given = first["input"]
            cause += f", not {given[:40]!r}" if isinstance(given, str) else f", not {given}"
    return field, cause
