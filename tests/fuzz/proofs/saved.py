"""A small game as JSON, which holds only what it does not share with the base project."""

import json
from pathlib import Path

from engine.model.actors import Vehicle
from engine.model.characters import Character
from engine.model.enemies import EncounterTable, Enemy
from engine.model.items import Ability, Item
from engine.model.maps import Map
from engine.model.scripts import SpecialEvent
from engine.model.settings import Settings
from engine.model.troops import Troop
from tests.fuzz.proofs.base import base_project
from tests.fuzz.proofs.games import SmallGame
from tests.worlds import as_text, drawn_map

CASES = Path(__file__).with_name("cases")
_TABLES = {
    "events": SpecialEvent,
    "characters": Character,
    "items": Item,
    "abilities": Ability,
    "vehicles": Vehicle,
    "enemies": Enemy,
    "troops": Troop,
    "encounters": EncounterTable,
}
_DRAWN = {"tiles", "tilesets", "width", "height", "name"}


def _dump(record, **options):
    return record.model_dump(mode="json", exclude_defaults=True, **options)


def as_data(game):
    project, base = game.project, base_project()
    usual = _dump(base.settings)
    data = {
        "enough": game.enough,
        "settings": {key: value for key, value in _dump(project.settings).items() if value != usual.get(key)},
        "maps": [{"rows": as_text(each), **_dump(each, exclude=_DRAWN)} for each in project.maps.values()],
    }
    for name in _TABLES:
        own = (each for each in getattr(project, name).values() if each != getattr(base, name).get(each.id))
        if records := list(map(_dump, own)):
            data[name] = records
    return data


def from_data(data):
    """Raises ValueError or LookupError for what is no game."""
    base, records = base_project(), []
    for fields in map(dict, data["maps"]):
        drawn = drawn_map(*fields.pop("rows"), name=fields["id"])
        records.append(Map.model_validate(_dump(drawn) | fields))
    for name, kind in _TABLES.items():
        records += map(kind.model_validate, data.get(name, ()))
    settings = Settings.model_validate(_dump(base.settings) | data["settings"])
    return SmallGame(base.put(*records).evolve(settings=settings), data["enough"])


def save(game, path):
    """One line for each thing."""

    def text(value, depth):
        if depth < 4 and isinstance(value, dict | list) and len(json.dumps(value)) > 100:
            pairs = value.items() if isinstance(value, dict) else ((None, each) for each in value)
            lines = ((f'"{key}": ' if key else "") + text(each, depth + 1) for key, each in pairs)
            start, end = "{}" if isinstance(value, dict) else "[]"
            indent = "\n" + " " * (depth + 1)
            return start + indent + f",{indent}".join(lines) + indent[:-1] + end
        return json.dumps(value)

    path.write_text(text(as_data(game), 0) + "\n", encoding="utf-8")


def load(path):
    return from_data(json.loads(Path(path).read_text(encoding="utf-8")))
