"""A folder of small files as Tiled and LDtk write them, around the test sheet of `tests.worlds`."""

import json

from editor.formats.importing.again import Updating
from editor.formats.importing.finishing import finish_import
from editor.formats.importing.guesses import guess
from editor.formats.reading import read_all
from editor.media.assets import KEPT_SOURCES
from editor.shipped_projects import bare_project
from engine.model.cells import unpack_tile
from engine.model.ground import ground_at
from tests.worlds import TILES, sheet_image

SYMBOLS = list(TILES)


def gid(symbol):
    return 0 if symbol == " " else SYMBOLS.index(symbol) + 1


def gids(*rows):
    return [gid(symbol) for row in rows for symbol in row]


def tileset(inner="", attributes='firstgid="1"', image='source="sheet.png"'):
    return (
        f'<tileset {attributes} name="sheet" tilewidth="16" tileheight="16"><image {image}/>{inner}</tileset>'
    )


def layer(*rows, name="ground", attributes="", inner=""):
    data = ",\n".join(",".join(map(str, gids(row))) for row in rows)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f'<layer name="{name}" {size} {attributes}>{inner}<data encoding="csv">\n{data}\n</data></layer>'


def objects(*members, name="Things"):
    return f'<objectgroup name="{name}">{"".join(members)}</objectgroup>'


def properties(**values):
    kinds = {int: "int", bool: "bool", str: "string"}
    listed = (
        f'<property name="{k}" type="{kinds[type(v)]}" value="{str(v).lower() if v is True else v}"/>'
        for k, v in values.items()
    )
    return f"<properties>{''.join(listed)}</properties>"


def as_text(layer):
    cells = layer.cells
    rows = [[cells.get(x, y) for x in range(cells.width)] for y in range(cells.height)]
    return ["".join(SYMBOLS[unpack_tile(cell)[1].x] if cell else " " for cell in row) for row in rows]


class Desk:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        sheet_image().save(folder / "sheet.png")
        self.start_anew()

    def start_anew(self):
        self.project = bare_project("Test")

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)  # writing over a file has ext4 wait for the disk
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return path

    def tmx(self, *body, size=(3, 2), name="town.tmx", attributes='orientation="orthogonal"', tilesets=None):
        head = f'<map {attributes} width="{size[0]}" height="{size[1]}" tilewidth="16" tileheight="16">'
        return self.write(name, "".join([head, tileset() if tilesets is None else tilesets, *body, "</map>"]))

    def tmj(self, *layers, size=(3, 2), name="town.json", sheet=(), **fields):
        cut = {"tilewidth": 16, "tileheight": 16}
        sets = [{"firstgid": 1, "name": "sheet", "image": "sheet.png", **cut, **dict(sheet)}]
        return self.write(
            name, {"width": size[0], "height": size[1], **cut, "tilesets": sets, "layers": layers, **fields}
        )

    @property
    def art(self):
        """The project's assets, without its copies of the imported files."""
        return {path: art for path, art in self.project.assets.items() if not path.startswith(KEPT_SOURCES)}

    def bring(self, *paths, as_drawn=False, answers=(), updating=Updating.NONE):
        """Import into the project so far. Returns the first new map."""
        staged = read_all(self.project, paths, updating=updating)
        self.guesses = guess(staged)
        changed = {q: dict(answers)[q.about] for q in self.guesses if q.about in dict(answers)}
        landed = finish_import(staged, None if as_drawn else self.guesses | changed)
        self.project = landed.project
        self.notes = "\n".join(landed.report.lines())
        self.refused = [str(error) for error in landed.report.refused]
        self.maps = [self.project.maps[key] for key in landed.map_ids]
        return self.maps[0] if self.maps else None

    def sheet_of(self, game_map):
        return self.project.tilesets[game_map.tilesets[0]]

    def walls(self, game_map):
        """Each cell as "#" if solid, " " if it does not exist, or else its passability."""
        grounds = [
            [ground_at(self.project, game_map, (x, y)) for x in range(game_map.width)]
            for y in range(game_map.height)
        ]
        return [
            "".join(" " if g is None else "#" if g.passability == 255 else str(g.passability) for g in row)
            for row in grounds
        ]
