"""Small RPG Maker games, written as its editor saves them."""

import json

from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.importing import import_game
from engine.model.project import Project


def blank_map(width=5, height=4, **fields):
    return {
        "width": width,
        "height": height,
        "tilesetId": 1,
        "data": [0] * (width * height * 6),
        "events": [None],
    } | fields


def numbered(rows):
    """From a list that starts at 1, or a dictionary by number."""
    rows = rows if isinstance(rows, dict) else dict(enumerate(rows, 1))
    return [{"id": n} | rows[n] if n in rows else None for n in range(max(rows, default=0) + 1)]


def write_game(root, system=None, maps=None, files=None, **tables):
    """Tables are named like `common_events`, maps are by number, and files by their path."""
    maps = {1: blank_map()} if maps is None else maps
    tables.setdefault("map_infos", {n: {"name": f"Map {n}", "parentId": 0, "order": n} for n in maps})
    tables.setdefault("tilesets", [{"name": "Field", "flags": [16], "tilesetNames": [""] * 9}])
    data = {"System.json": {"gameTitle": "Trial", "startMapId": 1, "startX": 0, "startY": 0} | (system or {})}
    data |= {f"Map{number:03}.json": game_map for number, game_map in maps.items()}
    for table in Table:
        if not table.system_key:
            data[table.file_name] = numbered(tables.pop(table.name.lower(), []))
    assert not tables, "no such tables"
    written = {f"data/{name}": json.dumps(content).encode() for name, content in data.items()}
    for path, content in (written | (files or {})).items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content)
    return root


def imported(root, **game):
    return import_game(write_game(root, **game), Project.empty())
