"""A sensible player, made of code. It meets random battles, and leaves their orders to the computer."""

from dataclasses import replace

from engine import Input
from engine.model.actors import Placement
from engine.model.characters import Character
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.items import Item
from engine.model.maps import Map
from engine.model.openings import Opening
from engine.model.project import Project
from engine.model.recordings import CANCEL, OpenMenu, Pick, RecordedStep, Recording, SetOff, Walk
from engine.model.references import mention
from engine.model.scripts import CellEvent
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.replayer import Replayer, result_of
from engine.state.entities import Party
from resources.scripts.projects.database import MEND, POTION
from resources.scripts.projects.lantern_isle.records import TEA


class LostError(Exception):
    """The plan cannot be followed, as after a defeat."""


class _ExposedReplayer(Replayer):
    def keys(self) -> Input | None:
        keys = super().keys()
        return keys and replace(keys, marks=replace(keys.marks, calm=False))


def _things_on(game_map: Map) -> list[Placement | CellEvent]:
    return [*game_map.actors, *game_map.events]


def _item(menu: str, item: Item, quantity: int = 1) -> Pick:
    return Pick(menu=menu, key=mention(Kind.ITEM, item.id), quantity=quantity)


def _member(menu: str, member: Character) -> Pick:
    return Pick(menu=menu, key=mention(Kind.CHARACTER, member.id))


class Player:
    def __init__(self, project: Project, seed: int) -> None:
        self.run = Playtest(project, Opening(seed=seed))

    @property
    def party(self) -> Party:
        return self.run.state.party()

    def use(self, *names: str, aboard: bool = False) -> None:
        """Sets off each of these on the map that the party is then on, and heals first if need be."""
        for name in names:
            if not self.party.ride:
                self._heal()
            maps = self.run.project.maps
            here = maps[self.party.map_id]
            moored = [actor for game_map in maps.values() for actor in game_map.actors if actor.name == name]
            named = [thing for thing in _things_on(here) if thing.name == name]
            thing = min(named or moored, key=lambda each: each.position.distance(self.party.current_location))
            field = "entity" if isinstance(thing, Placement) else "cell_event"
            self.do(SetOff(map=here.id, cell=thing.position, aboard=aboard).swap(**{field: thing.id}))

    def land_by(self, name: str, east: int, south: int) -> None:
        """Flies to a cell so far from a thing on this map, and walks to the cell below the thing."""
        here = self.run.project.maps[self.party.map_id]
        x, y = next(thing.position for thing in _things_on(here) if thing.name == name)
        self.do(Walk(map=here.id, cell=OrderedPair(x + east, y + south), aboard=True))
        self.do(Walk(map=here.id, cell=OrderedPair(x, y + 1)))

    def shop(self, keeper: str, *wanted: tuple[Item, int]) -> None:
        """Buys as much of each as the gold allows."""
        self.use(keeper)
        self.do(Pick(menu="shop", key="buy"))
        for item, count in wanted:
            if count := min(count, self.party.gold // item.price):
                self.do(_item("buy", item, count))
        self._back_out()

    def equip(self, who: Character, *items: Item) -> None:
        """Those of them that the party has."""
        if carried := [item for item in items if item.id in self.party.items]:
            self.do(OpenMenu(), Pick(menu="party", key="equipment"), _member("whose", who))
            for item in carried:
                self.do(Pick(menu="equipment", key="", label=item.role.capitalize()), _item("wear", item))
            self._back_out()

    def rest(self) -> None:
        self.use("Crystal")
        self._back_out()

    def _heal(self) -> None:
        while hurt := [m for m in self.party.members if 0 < m.current_hp < m.maximum_hp // 2]:
            able = (
                m
                for m in self.party.members
                if MEND.id in m.abilities and m.current_hp and m.current_mp >= MEND.cost
            )
            if healer := next(able, None):
                spell = Pick(menu="abilities", key=mention(Kind.ABILITY, MEND.id))
                remedy = [Pick(menu="party", key="abilities"), _member("whose", healer), spell]
            elif drink := next((item for item in (POTION, TEA) if item.id in self.party.items), None):
                remedy = [Pick(menu="party", key="items"), _item("items", drink)]
            else:
                return
            self.do(OpenMenu(), *remedy, _member("use_on", hurt[0]))
            self._back_out()

    def _back_out(self) -> None:
        while menus := self.run.state.seats[0].menus:
            self.do(Pick(menu=menus[-1].name, key=CANCEL))

    def do(self, *deeds: RecordedStep) -> None:
        replayer = _ExposedReplayer(self.run, Recording(id="plan", name="Plan", steps=deeds))
        while not replayer.done:
            self.run.advance(())
            if self.run.halted:
                replayer.fail(self.run.halted.reason)
        if replayer.failures:
            raise LostError(" ".join(result_of(replayer).report))
