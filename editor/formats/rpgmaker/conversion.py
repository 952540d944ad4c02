"""One game on its way in: what each part of the import reads, and adds to."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from editor.formats.importing.files import errors_about
from editor.formats.rpgmaker.game_folder import GameFolder
from editor.formats.rpgmaker.numbering import RecordIds
from editor.media.assets import asset_path
from engine.model.ids import Named
from engine.model.maps import Map
from engine.model.project import Project
from engine.storage.errors import FileError
from engine.storage.progress import Progress

T = TypeVar("T")


class Conversion:
    def __init__(self, game: GameFolder, base: Project, progress: Progress) -> None:
        self.game = game
        self.report = game.report
        self.base = base  # the project that the game is added to, often an empty one
        self.ids = RecordIds(game, base)
        self.progress = progress
        self.maps: dict[int, Map] = {}  # by their numbers
        self.records: dict[tuple[type, str], Named] = {}  # all but the maps
        self.assets: dict[str, bytes] = {}
        self.settings: dict[str, Any] = {}  # by the fields of `Settings`
        self.party: dict[str, Any] = {}  # by the fields of `PartySetup`
        self._paths = {content: path for path, content in base.assets.items()}
        self._taken = {path.lower() for path in base.assets}
        self._shared: dict[object, Any] = {}

    def add(self, *records: Named) -> None:
        """In place of any that this import has made with the same id."""
        self.records.update({(type(record), record.id): record for record in records})

    def add_file(self, name: str, content: bytes | None, word: str = "art", suffix: str = ".png") -> str:
        """The asset's path. Like content is kept once. With none, a placeholder shows there."""
        if content is not None and content in self._paths:
            return self._paths[content]
        path = asset_path(name, self._taken, word, suffix)
        self._taken.add(path)
        if content is not None:
            self._paths[content] = path
            self.assets[path] = content
        return path

    def shared(self, make: Callable[["Conversion"], T]) -> T:
        """What the parts have in common, such as the art that has come in. It is made on first use."""
        if make not in self._shared:
            self._shared[make] = make(self)
        kept: T = self._shared[make]
        return kept

    @contextmanager
    def attempt(self, file: Path, where: str = "") -> Iterator[None]:
        """If the block raises ValueError or FileError, that is reported, and the import goes on after it."""
        try:
            with errors_about(file, where):
                yield
        except FileError as error:
            self.game.refuse(error)
