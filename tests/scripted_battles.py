"""A boss whose troop has pages, and a game that notes what is said in its battle."""

from engine.commands.dialogue import Say
from engine.commands.scenes import Fight
from engine.commands.switches import SetVariable
from engine.model.enemies import Enemy
from engine.model.items import Statistics
from engine.model.troops import Squad, Troop, TroopPage
from engine.state.pointer import PointedEntry
from tests.kingdom import kingdom, with_party
from tests.worlds import Game, event

BOSS = Enemy(id="boss", name="Boss", maximum_hp=28, statistics=Statistics(agility=1), gold=7)
DRAGON = BOSS.evolve(id="dragon", name="Dragon", maximum_hp=56, gold=100)
COUNT = SetVariable(variable="count", operation="add", number=1)
ORDERS = ("at_once", "all_orders_first", "gauges")
FIGHT = Fight(troop="boss", can_lose=True, won=(Say(text="won"),), lost=(Say(text="lost"),))


def page(*script, **fields):
    return TroopPage(script=script, **fields)


def arena(*pages, order="at_once", members=("ada",), items=()):
    troop = Troop(
        id="boss",
        name="Lair",
        enemies=(Squad(enemy="boss"),),
        hidden=(Squad(enemy="slime", count=2),),
        pages=pages,
    )
    project = kingdom("@..", events=(event((0, 0), "action", FIGHT),)).put(BOSS, DRAGON, troop)
    return with_party(project, members=members, items=items).with_settings(battle_order=order)


class Fought(Game):
    """Notes all that is said, by beats and by dialogue."""

    def __init__(self, project):
        super().__init__(project)
        self.lines, self._last = [], None
        self.act()

    @property
    def battle(self):
        return self.seat.battle

    @property
    def count(self):
        return self.state.variables.get("count", 0)

    def on(self, done=lambda: False):
        """Until a menu opens or all is over."""
        for _ in range(5000):
            beats = self.battle.beats if self.battle else ()
            now = self.seat.prompt.pages if self.seat.prompt else beats and (id(beats[0]), len(beats))
            if now and now != self._last and (self.seat.prompt or beats[0].text):
                self.lines.append(self.page or beats[0].text)
            self._last = now
            if done() or self.seat.menus or not self.seat.busy:
                return self
            self.wait(action=True)
        raise AssertionError(f"it goes on for ever: {self.faults}")

    def give(self, *labels):
        self.on()
        for label in labels:
            cursor = self.menu.index(label)
            self.wait(entry=PointedEntry(cursor), action=True)
        return self.on()
