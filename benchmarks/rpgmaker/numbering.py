"""From the imported project's ids back to RPG Maker's numbers."""

from functools import cache
from pathlib import Path

from editor.formats.report import Report
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.events.documents import MapEventsData
from editor.formats.rpgmaker.game_folder import GameFolder
from editor.formats.rpgmaker.importing import ImportedGame
from engine.model.geometry import OrderedPair


class OriginalNumbers:
    def __init__(self, imported: ImportedGame, game: Path) -> None:
        self.ids, self._game = imported.ids, GameFolder(game, Report())
        self.of = cache(self._of)
        self.cells = cache(self._cells)

    def _of(self, table: Table) -> dict[str, int]:
        """By their ids."""
        numbers = {*range(len(self._game.raw_rows(table))), *self.ids.asked[table]}
        return {self.ids.of(table, number): number for number in numbers}

    def _cells(self, map_number: int) -> dict[int, OrderedPair]:
        """Where the map's events are placed in the original, by their numbers."""
        document = self._game.document(f"Map{map_number:03}.json", MapEventsData)
        rows = enumerate(document.events if document else ())
        return {number: OrderedPair(row["x"], row["y"]) for number, row in rows if row}
