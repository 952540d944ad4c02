"""Tilewright as git's merge driver."""

from pathlib import Path

from editor.merging.parts import merge_part
from engine.model.frozen import Record
from engine.model.project import TABLES
from engine.model.settings import Settings
from engine.storage.atomic import write_file
from engine.storage.errors import FileError
from engine.storage.folder import read_plain_file
from engine.storage.layout import FOLDERS, SETTINGS_FILE, Contested, Part, content_of, read_record


def _types_for(name: str) -> list[type[Record]]:
    """git hands over nameless copies. Given the file's path, its folder tells what it holds."""
    folder, _, file = f"/{name}".rpartition("/")
    if file == SETTINGS_FILE:
        return [Settings]
    named: list[type[Record]] = [TABLES[k][1] for k, own in FOLDERS.items() if folder.endswith(f"/{own}")]
    return named or [Settings, *(held for _, held in TABLES.values())]


def _nearness(refusal: tuple[int, FileError]) -> tuple[int, bool, bool]:
    """Of the errors for several types, the one for the type that the file came nearest to says the most."""
    versions_read, error = refusal
    return versions_read, "no such field" not in error.cause, "required" not in error.cause


def merge_files(base: Path, ours: Path, theirs: Path, name: str = "") -> int:
    """Writes `ours`, and returns the number of conflicts in it. On FileError it is untouched."""
    contents = {file: read_plain_file(file, file) for file in (base, ours, theirs)}
    labels = dict(zip((base, ours, theirs), ("the common ancestor", "ours", "theirs"), strict=True))
    readings: list[list[Part | None]] = []
    refusals: list[tuple[int, FileError]] = []
    for held in _types_for(name):
        versions: list[Part | None] = []
        try:
            for file in (ours, theirs, base):
                label = f"{name} ({labels[file]})" if name else str(file)
                is_new = file == base and not contents[file]  # both sides added it
                versions.append(None if is_new else read_record(label, contents[file], held))
            readings.append(versions)
        except FileError as error:
            refusals.append((len(versions), error))
    if not readings:
        raise max(refusals, key=_nearness)[1]
    results = [merge_part(old, own, other) for own, other, old in readings]
    if len({content_of(result) for result in results if result is not None}) > 1:
        # It could be of several kinds, which merge differently.
        results = [merge_part(None, readings[0][0], readings[0][1])]
    assert results[0] is not None
    write_file(ours, content_of(results[0]))
    return len(results[0].conflicts) if isinstance(results[0], Contested) else 0
