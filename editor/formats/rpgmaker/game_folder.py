"""Finds and reads the files of a game. What is missing or damaged is reported, and left out."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from editor.formats.importing.files import Sources, errors_about
from editor.formats.report import Report
from editor.formats.rpgmaker.documents import MakerData, Table
from engine.storage.canonical import parse_json
from engine.storage.errors import FileError
from engine.storage.spelling import folded

D = TypeVar("D", bound=MakerData)
_MAP_FILE = re.compile(r"map([0-9]{3}|[1-9][0-9]{3})\.json")
# Half of a surrogate pair could not be saved.
_ESCAPES = re.compile(r"\\(?:\\|ud[89ab]..\\ud[c-f]..|(?P<half>ud[89a-f]..))", re.IGNORECASE)
_LAST = 1 << 30


def _parsed_leniently(file: Path, content: bytes) -> Any:
    """As the runtime does: of a key given twice the last counts, and a bad byte spoils only its letter."""
    text = content.decode(json.detect_encoding(content), errors="replace")
    try:
        return json.loads(_ESCAPES.sub(lambda found: "?" if found["half"] else found[0], text))
    except (ValueError, RecursionError):
        return parse_json(str(file), content)  # which says what is wrong, and where


MISSPELLED = "Found under another spelling"


class GameFolder:
    def __init__(self, root: Path, report: Report) -> None:
        self.root = root
        self.report = report
        self.sources = Sources([root], report)
        self._listings: dict[Path, dict[str, list[str]]] = {}
        self._parsed: dict[str, Any] = {}
        self._refused: set[str] = set()
        self._misspelled: set[Path] = set()
        self.system: dict[str, Any] = {}
        try:
            self.system = self._read("System.json", dict)
        except FileError as error:
            self.refuse(error)
        self.is_mz = "advanced" in self.system or (not self.system and bool(self.find("js", "rmmz_core.js")))

    def find(self, folder: str, name: str, suffixes: Sequence[str] = ("",)) -> Path | None:
        """The file with the first of the suffixes that there is, such as ("img/faces", "Actor1", [".png"]).

        Another letter case counts, and is reported. No name leads out of the game's folder.
        """
        for suffix in suffixes:
            parts = [part for part in f"{folder}/{name}{suffix}".replace("\\", "/").split("/") if part]
            found = self.root
            for part in parts:
                entries = self._listing(found).get(folded(part))
                if not entries:
                    break
                found /= part if part in entries else entries[0]
            else:
                if str(found) != str(self.root.joinpath(*parts)) and found not in self._misspelled:
                    self._misspelled.add(found)
                    own = found.relative_to(self.root).as_posix()
                    self.report.note(MISSPELLED, f"{own}, which the game calls {'/'.join(parts)}")
                return found
        return None

    def data_file(self, name: str) -> Path:
        """Where a file such as “Map001.json” is, or should be."""
        return self.find("data", name) or self.root / "data" / name

    def document(self, name: str, model: type[D]) -> D | None:
        """A data file that holds one object. It is read anew at each call."""
        try:
            with errors_about(self.data_file(name)):
                return model.model_validate(self._read(name, dict))
        except FileError as error:
            self.refuse(error)
            return None

    def system_as(self, model: type[D]) -> D:
        """The fields of System.json that the model names. One that is damaged gets its default."""
        sound = {}
        for name, field in model.model_fields.items():
            if (key := field.alias or name) in self.system:
                try:
                    with errors_about(self.data_file("System.json")):
                        model.model_validate({key: self.system[key]})
                    sound[key] = self.system[key]
                except FileError as error:
                    self.refuse(error)
        return model.model_validate(sound)

    def rows(self, table: Table, model: type[D]) -> dict[int, D]:
        """By their numbers. A damaged row is left out alone."""
        rows = {}
        for number, row in enumerate(self.raw_rows(table)):
            if row is not None:
                try:
                    with errors_about(self.data_file(table.file_name), f"{table} {number}"):
                        rows[number] = model.model_validate(row)
                except FileError as error:
                    self.refuse(error)
        return rows

    def raw_rows(self, table: Table) -> list[Any]:
        """As in the file, where a row's number is its place."""
        if table.system_key:
            names = self.system.get(table.system_key)
            return names if isinstance(names, list) else []
        if table not in self._parsed:
            self._parsed[table] = []
            try:
                self._parsed[table] = self._read(table.file_name, list)
            except FileError as error:
                self.refuse(error)
            if table is Table.MAP_INFOS:
                self._add_unlisted_maps(self._parsed[table])
        rows: list[Any] = self._parsed[table]
        return rows

    def name_of(self, table: Table, number: int) -> str | None:
        """None if there is no such row."""
        rows = self.raw_rows(table)
        row = rows[number] if 0 < number < len(rows) else None
        name = row.get("name", "") if isinstance(row, dict) else row
        return None if name is None else str(name)

    def refuse(self, error: FileError) -> None:
        """Reports it, once however often it is met."""
        if str(error) not in self._refused:
            self._refused.add(str(error))
            self.report.refused.append(error)

    def _add_unlisted_maps(self, rows: list[Any]) -> None:
        """The runtime goes by a map's file, and never asks the tree."""
        folder, has_a_tree = self.data_file("System.json").parent, any(rows)
        for found in filter(None, map(_MAP_FILE.fullmatch, sorted(self._listing(folder)))):
            number = int(found[1])
            rows += [None] * (number + 1 - len(rows))
            if number and not isinstance(rows[number], dict):
                rows[number] = {"order": _LAST}
                if has_a_tree:
                    self.report.note(
                        self.data_file(f"Map{number:03}.json"),
                        "The map tree lacks it. It came in all the same.",
                    )

    def _read(self, name: str, kind: type[Any]) -> Any:
        file = self.data_file(name)
        content = self.sources.read(file, lambda path, content: _parsed_leniently(path, content))
        if not isinstance(content, kind):
            raise FileError(file, f"it should hold {'a list' if kind is list else 'an object'}")
        return content

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            with suppress(OSError):
                for name in sorted(entry.name for entry in folder.iterdir()):
                    listing.setdefault(folded(name), []).append(name)
        return self._listings[folder]
