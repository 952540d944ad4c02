"""The ids and names that RPG Maker's numbers get. They are known before any record is made."""

import zlib
from collections import defaultdict
from itertools import count

from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.game_folder import GameFolder
from engine.model.fields import Kind
from engine.model.ids import slug
from engine.model.project import Project

_LONGEST_NAME = 200


class RecordIds:
    """Ids sort as the numbers do, which keeps the order in which events act.

    They end in a tag that nothing in the project has, so an import overwrites nothing.
    """

    def __init__(self, game: GameFolder, project: Project) -> None:
        self.game = game
        taken = {key.rpartition("-")[2] for kind in Kind for key in project.all_of(kind)}
        seeds = (f"{game.system.get('gameTitle')!a} {attempt}".encode() for attempt in count())
        tags = (f"{zlib.crc32(seed):08x}"[:6] for seed in seeds)
        self.tag = next(tag for tag in tags if tag not in taken)
        self.asked: defaultdict[Table, set[int]] = defaultdict(set)  # the numbers that `of` was given

    def of(self, table: Table, number: int) -> str:
        """Also for a row that does not exist, so that a reference to it dangles as in the original."""
        self.asked[table].add(number)
        return self.made(table, number, name=self.game.name_of(table, number) or "")

    def name(self, table: Table, number: int) -> str:
        """The row's own name, or else one such as “Switch 12”."""
        own = self.game.name_of(table, number) or ""
        return own[:_LONGEST_NAME] if own.strip() else f"{table.capitalize()} {number}"

    def event(self, map_number: int, number: int) -> str:
        """Of the entity or cell event that a map's event becomes."""
        return self.made("event", map_number, number)

    def made(self, noun: str, *numbers: int, name: str = "") -> str:
        """For whatever has no row, such as a marker. The noun and numbers must tell it from all others."""
        digits = (f"{number:04}".replace("-", "m")[:10] for number in numbers)
        return "-".join(filter(None, ("-".join((slug(noun), *digits, slug(name)))[:72], self.tag)))
