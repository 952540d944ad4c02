"""Games whose first event runs one list of commands."""

from editor.formats.rpgmaker.documents import Table
from tests.formats.rpgmaker.games import blank_map, imported, numbered
from tests.worlds import Game

FLOOR = 1536
SYSTEM = {
    "switches": ["", "Lever", "Bell", "Gong"],
    "variables": ["", "Count", "Other", "Third"],
    "partyMembers": [1],
    "currencyUnit": "G",
    "equipTypes": ["", "Weapon", "Shield", "Head", "Body", "Accessory"],
    "weaponTypes": ["", "Blade"],
}
_CLASS = {
    "name": "Knight",
    "expParams": [30, 20, 30, 30],
    "params": [[10 + 10 * level for level in range(100)]] * 8,
    "traits": [{"code": 51, "dataId": 1, "value": 0}],
}
_ACTOR = {"classId": 1, "initialLevel": 1, "maxLevel": 99, "equips": [0] * 5}
DATABASE = {
    "tilesets": [{"name": "Field", "flags": [16] + [0] * FLOOR, "tilesetNames": [""] * 9}],
    "classes": [_CLASS, _CLASS | {"name": "Monk", "learnings": [{"level": 2, "skillId": 3}]}],
    "skills": [{"name": name} for name in ("Attack", "Guard", "Kick")],
    "actors": [_ACTOR | {"name": "Ada", "equips": [1, 0, 0, 0, 0]}, _ACTOR | {"name": "Bo"}],
    "items": [{"name": name, "itypeId": sort} for name, sort in (("Potion", 1), ("Key", 2), ("Gem", 2))],
    "weapons": [{"name": name, "etypeId": 1, "wtypeId": 1} for name in ("Sword", "Axe")],
    "states": [{"name": "Knockout"}, {"name": "Poison"}],
    "enemies": [{"name": "Bat", "params": [5] * 8}],
    "troops": [{"name": name, "members": [{"enemyId": 1}], "pages": []} for name in ("Bats", "More bats")],
}


def entries(*commands):
    """Each is a code and its parameters. A list holds those that are indented by one more."""

    def flat(block, indent):
        for command in block:
            if isinstance(command, list):
                yield from flat(command, indent + 1)
            else:
                yield {"code": command[0], "indent": indent, "parameters": list(command[1:])}
        yield {"code": 0, "indent": indent, "parameters": []}

    return list(flat(commands, 0))


def floor(*events, **fields):
    return blank_map(data=[FLOOR] * 20 + [0] * 100, events=numbered(events), **fields)


class Imported(Game):
    """The party stands before the event, and has set it off."""

    def __init__(self, root, *commands, system=None, encounters=(), **tables):
        page = {"list": entries(*commands), "priorityType": 1}
        speaker = {"name": "Speaker", "x": 0, "y": 1, "pages": [page]}
        other = {"name": "Other", "x": 3, "y": 2, "pages": [{"list": entries(), "priorityType": 1}]}
        maps = {1: floor(speaker, other, encounterList=list(encounters)), 2: floor()}
        self.game = imported(root, system=SYSTEM | (system or {}), maps=maps, **DATABASE | tables)
        super().__init__(self.game.project)
        self.wait().act()

    def id(self, table, number):
        return self.game.ids.of(table, number)

    def variable(self, number=1):
        return self.state.variables.get(self.id(Table.VARIABLES, number), 0)

    def bag(self, table, number):
        return self.party.items.get(self.id(table, number), 0)

    @property
    def script(self):
        return self.project.find_placement(self.game.ids.event(1, 1))[1].pages[0].script

    @property
    def notes(self):
        return "\n".join(self.game.report.lines())
