"""Generated games with keys, gates and chests, for the prover and the checks."""

import random

from engine.commands.conditions import AllOf, HasItem, OwnSwitchIs, SwitchIs
from engine.commands.dialogue import Choose, Option, Say
from engine.commands.endings import Ending
from engine.commands.flow import If
from engine.commands.party import ChangeItems, Transfer
from engine.commands.switches import SetOwnSwitch, SetSwitch
from engine.model.actors import EntityPage, Marker, PartySetup, Placement, Start
from engine.model.cells import pack_override
from engine.model.characters import Character
from engine.model.geometry import OrderedPair
from engine.model.grid import Grid
from engine.model.items import Item, Role
from engine.model.limits import SOLID
from engine.model.maps import Map
from engine.model.project import Project, Switch
from engine.model.scripts import CellEvent, Command, Page, Trigger
from engine.model.settings import Settings
from engine.rules.entities.intelligences import Idle

_SIDE = 24


class _Room:
    """Its doorways lie in its top wall, two cells deep, so that a gate can stand in one."""

    def __init__(self, number: int) -> None:
        self.id = f"room{number}"
        self.actors: list[Placement] = []
        self.events: list[CellEvent] = []
        self.markers: list[Marker] = []

    @property
    def full(self) -> bool:
        return len(self.events) >= _SIDE // 2 - 2

    def doorway(self, name: str, *script: Command) -> OrderedPair:
        """Returns the cell for a gate."""
        x = 1 + 2 * len(self.events)
        page = Page(trigger=Trigger.ENTER, script=script)
        self.events.append(
            CellEvent(id=f"door-{name}", name=f"Door {name}", position=OrderedPair(x, 0), pages=(page,))
        )
        self.markers.append(Marker(id=f"at-{name}", name=name, position=OrderedPair(x, 2)))
        return OrderedPair(x, 1)

    def place(self, name: str, cell: OrderedPair, first: EntityPage, solid: bool) -> None:
        done = EntityPage(control=Idle(), condition=OwnSwitchIs(), solid=solid)
        self.actors.append(
            Placement(id=name.lower().replace(" ", "-"), name=name, position=cell, pages=(first, done))
        )

    def chest(self, name: str, item: str) -> None:
        page = EntityPage(control=Idle(), script=(SetOwnSwitch(), ChangeItems(item=item, announce=True)))
        self.place(name, self._free_cell(), page, solid=True)

    def person(self, name: str, command: Command, until: SwitchIs | None = None) -> None:
        pages = [EntityPage(control=Idle(), script=(command,))]
        pages += [EntityPage(control=Idle(), condition=until)] * bool(until)
        key = name.lower().replace(" ", "-")
        self.actors.append(Placement(id=key, name=name, position=self._free_cell(), pages=tuple(pages)))

    def _free_cell(self) -> OrderedPair:
        row, column = divmod(len(self.actors), 10)
        return OrderedPair(2 + 2 * column, 4 + 2 * row)

    def gate(self, name: str, cell: OrderedPair, key: str) -> None:
        opening = (Say(text="It opens."), SetOwnSwitch(), ChangeItems(item=key, amount=-1))
        ask = If(condition=HasItem(item=key), then=opening, otherwise=(Say(text="It is locked."),))
        self.place(name, cell, EntityPage(control=Idle(), trigger=Trigger.BUMP, script=(ask,)), solid=False)

    def built(self) -> Map:
        ways = {event.position.x for event in self.events}
        cells = {
            (x, y): pack_override(SOLID * (y < 2 and x not in ways))
            for x in range(_SIDE)
            for y in range(_SIDE)
        }
        return Map(
            id=self.id,
            name=self.id,
            width=_SIDE,
            height=_SIDE,
            overrides=Grid.empty(_SIDE, _SIDE).with_cells(cells),
            actors=tuple(self.actors),
            events=tuple(self.events),
            markers=tuple(self.markers),
        )


def _project(name: str, rooms: list[_Room], *records: Item | Switch) -> Project:
    settings = Settings(
        name=name, start=Start(map="room0", position=OrderedPair(0, 3)), party=PartySetup(members=("hero",))
    )
    return Project(settings=settings).put(
        *(room.built() for room in rooms), *records, Character(id="hero", name="Hero")
    )


def errands(maps: int, quests: int, can_fail: bool = False, seed: int = 0) -> Project:
    """A long tree of rooms. Each quest opens a door, and has its giver and its item in any earlier rooms.

    With `can_fail`, each giver also asks a riddle. After a wrong answer someone else has to be spoken to.
    """
    dice, rooms = random.Random(seed), [_Room(number) for number in range(maps)]
    locked, records = {*dice.sample(range(3, maps - 1), quests - 1), maps - 1}, list[Item | Switch]()
    for number, room in enumerate(rooms[1:], 1):
        onward: Command = Transfer(marker=f"at-{number}b")
        if number in locked:
            item, asked, failed, solved = (
                f"{word}{number}" for word in ("item", "asked", "failed", "solved")
            )
            records.append(Item(id=item, name=item, role=Role.KEY_ITEM))
            records += (Switch(id=key, name=key) for key in (asked, failed, solved))
            handing_in: tuple[Command, ...] = (ChangeItems(item=item, amount=-1), SetSwitch(switch=solved))
            if can_fail:
                answers = (
                    Option(text="Right", script=handing_in),
                    Option(text="Wrong", script=(SetSwitch(switch=failed),)),
                )
                handing_in = (If(condition=SwitchIs(switch=failed), otherwise=(Choose(options=answers),)),)
                dice.choice(rooms[:number]).person(f"Priest {number}", SetSwitch(switch=failed, to="off"))
            ready = AllOf(conditions=(SwitchIs(switch=asked), HasItem(item=item)))
            asking = If(condition=ready, then=handing_in, otherwise=(SetSwitch(switch=asked),))
            dice.choice(rooms[:number]).person(f"Giver {number}", asking, until=SwitchIs(switch=solved))
            dice.choice(rooms[:number]).chest(f"Chest {number}", item)
            onward = If(
                condition=SwitchIs(switch=solved), then=(onward,), otherwise=(Say(text="It is shut."),)
            )
        dice.choice(rooms[max(0, number - 6) : number]).doorway(f"{number}a", onward)
        room.doorway(f"{number}b", Transfer(marker=f"at-{number}a"))
    rooms[-1].doorway("out", Ending())
    return _project("Errands", rooms, *records)


def dungeon(maps: int, gates: int, chests: int, softlock: bool = False, seed: int = 0) -> Project:
    """A tree of rooms. Each key lies in some earlier room, so gates can be opened in very many orders.

    The ending lies behind the last gate. With `softlock`, the last key also fits a cupboard.
    """
    dice, rooms = random.Random(seed), [_Room(number) for number in range(maps)]
    gated = [*sorted(dice.sample(range(1, maps - 1), gates - 1)), maps - 1]
    for number, room in enumerate(rooms[1:], 1):
        parent = dice.choice([each for each in rooms[max(0, number - 12) : number] if not each.full])
        room.doorway(f"{number}b", Transfer(marker=f"at-{number}a"))
        cell = parent.doorway(f"{number}a", Transfer(marker=f"at-{number}b"))
        if number in gated:
            parent.gate(f"Gate {number}", cell, f"key{number}")
            dice.choice(rooms[:number]).chest(f"Key chest {number}", f"key{number}")
    for number in range(chests):
        dice.choice(rooms).chest(f"Chest {number}", "potion")
    if softlock:
        rooms[-2].gate("Cupboard", OrderedPair(0, _SIDE - 1), f"key{gated[-1]}")
    rooms[-1].doorway("out", Ending())
    keys = (Item(id=f"key{number}", name=f"Key {number}", role=Role.KEY_ITEM) for number in gated)
    return _project("Dungeon", rooms, *keys, Item(id="potion", name="Potion"))
