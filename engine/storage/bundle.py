"""A whole game in one file: a zip archive with a project's layout."""

import io
import zipfile
import zlib
from pathlib import Path

from engine.model.fields import Kind
from engine.model.project import Project
from engine.storage.atomic import write_file
from engine.storage.errors import FileError, LimitError, refuse_oversized
from engine.storage.folder import refuse_project_file
from engine.storage.layout import SETTINGS_FILE, content_of, from_files, kind_at, parts_of
from engine.storage.map_outline import QUICK_TO_PARSE, refuse_large_map
from engine.storage.progress import Progress, no_progress

BUNDLE_SUFFIX = ".twgame"
_MAX_UNPACKED_BYTES = 4 << 30
# A zip bomb unpacks to about 1,000 times its size.
HARMLESS_BYTES, _MAX_GROWTH = 128 << 20, 300


def _is_bomb(packed: int, unpacked: int) -> bool:
    return unpacked > HARMLESS_BYTES + packed * _MAX_GROWTH


def save_bundle(project: Project, path: Path, progress: Progress = no_progress) -> Path:
    """One project always gives the same bytes. Returns the path."""
    refuse_project_file(path)
    parts = sorted(parts_of(project).items())
    for level in (6, 1, 0):  # a huge, plain map packs so well that it would be taken for a bomb
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for number, (name, part) in enumerate(parts):
                progress(name, number, len(parts))
                entry = zipfile.ZipInfo(name)
                entry.create_system, entry.external_attr = 3, 0o644 << 16
                archive.writestr(entry, content_of(part), zipfile.ZIP_DEFLATED, level)
        if not _is_bomb(packed.tell(), _unpacked_size(path, archive)):
            break
    write_file(path, packed.getvalue())
    return path


def _unpacked_size(path: Path, archive: zipfile.ZipFile) -> int:
    size = sum(entry.file_size for entry in archive.infolist())
    if size > _MAX_UNPACKED_BYTES:
        raise LimitError(path, f"it unpacks to more than the limit of {_MAX_UNPACKED_BYTES >> 30} GiB")
    return size


def load_bundle(path: Path) -> Project:
    """Raises FileError, also for an archive that would unpack to too much."""

    def label(name: str) -> str:
        return f"{path} › {name}"

    def read(name: str) -> bytes:
        # Only with these methods, and asked for a size, does zipfile stop at the size that was declared.
        entry = archive.getinfo(name)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise FileError(label(name), "it is packed by another method than deflate")
        refuse_oversized(label(name), entry.file_size)
        if kind_at(name) is Kind.MAP and entry.file_size > QUICK_TO_PARSE:
            with archive.open(entry) as stream:
                refuse_large_map(stream, label(name))
        with archive.open(entry) as stream:
            return stream.read(entry.file_size + 1)

    try:
        with zipfile.ZipFile(path) as archive:
            if SETTINGS_FILE not in archive.namelist():
                raise FileError(path, f"this is not a Tilewright bundle: it has no {SETTINGS_FILE}")
            if _is_bomb(path.stat().st_size, _unpacked_size(path, archive)):
                raise LimitError(path, f"it unpacks to more than the limit of {_MAX_GROWTH} times its size")
            return from_files(archive.namelist(), read, label)
    except OSError as error:
        raise FileError.from_os(path, error) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise FileError(path, "this is not a Tilewright bundle, or it is damaged") from None
