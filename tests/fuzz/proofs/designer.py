"""A random game in the making: a short corridor with niches, and the scripts that go into it."""

from functools import cache

from engine.commands.conditions import AllOf, AnyOf, OwnSwitchIs
from engine.commands.dialogue import Choose, Option, Say
from engine.commands.endings import GameOver
from engine.commands.flow import Break, ByChance, Call, If, Loop, Stop
from engine.commands.jumps import JumpToLabel, Label
from engine.commands.party import Transfer
from engine.commands.switches import SetOwnSwitch
from engine.model.actors import EntityPage, Marker, Placement
from engine.model.scripts import CellEvent, Page, SpecialEvent
from engine.rules.entities.intelligences import Idle
from tests.fuzz.proofs.base import FAST
from tests.fuzz.proofs.themes import THEMES

ROW = 1  # of the corridor. The rows above and below are walls, with people in them
DONE, IS_DONE = SetOwnSwitch(), OwnSwitchIs()
_IDLE = Idle()


@cache
def _theme(name):
    return THEMES[name]()


class Designer:
    """Each thing that it adds is named after the feature that it stands for."""

    def __init__(self, dice, length):
        self.dice, self.pick, self.length = dice, dice.choice, length
        self.ground = {(x, ROW): "." for x in range(length)}
        self.start = dice.choice([0, 0, 1]) if length > 4 else 0
        self.themes, self.feature, self.features = [], "plain", set()
        self.things, self.records, self.ledges = [], [], {}
        self.settings, self.party, self.map_fields, self.hero, self.rules = {}, {}, {}, {}, {}
        self.menu = set()  # the entries of the party menu that the game has a use for
        self.is_lively = False  # something goes on by itself
        self.ending = None  # a script for the end of the corridor, in place of the usual
        self._taken, self._ids = {(self.start, ROW), (length - 1, ROW)}, 0

    def happens(self, chance):
        return self.dice.random() < chance

    def use(self, theme):
        """From now on the game's conditions and rewards may be about it."""
        if theme not in self.themes:
            self.themes.append(theme)
        self.features.add(theme)
        return _theme(theme)

    def theme(self, name=None):
        return self.use(name or self.pick(self.themes))

    def _mostly_first(self, choices):
        """A theme's first gain meets its first condition, or few games could be finished."""
        return choices[0] if self.happens(0.5) else self.pick(choices)

    def condition(self, theme=None):
        one = self._mostly_first(self.theme(theme).conditions)
        if theme or not self.happens(0.12):
            return one
        return self.pick([AllOf, AnyOf])(conditions=(one, self.pick(self.theme().conditions)))

    def gain(self, theme=None, once=False):
        theme = self.theme(theme)
        return self._mostly_first(theme.first_gains + theme.gains if once else theme.gains)

    def loss(self, theme=None):
        return self.pick(self.theme(theme).losses)

    def change(self, once=False):
        return self.gain(once=once) if self.happens(0.6) else self.loss()

    def upshot(self):
        """A script for one of the ways in which something can turn out."""
        return self.pick(
            [(self.gain(),), (self.gain(),), (self.loss(),), (self.transfer(),), (), (GameOver(),)]
        )

    def transfer(self, x=None):
        x = self.dice.randrange(self.length - 1) if x is None else x
        if not any(thing.id == f"at{x}" for thing in self.things):
            self.things.append(Marker(id=f"at{x}", name="marker", position=(x, ROW)))
        return Transfer(marker=f"at{x}", fade="none")

    def dressed(self, *script):
        """Mostly as it is, but sometimes behind a choice, a chance, a call or a jump."""
        kind = self.pick(
            [*[""] * 10, "choice", "choice", "chance", "chance", "call", "labels", "labels", "loop"]
        )
        self.features.add(kind or "plain")
        if kind == "choice":
            options = Option(text="A", script=script), Option(text="B", script=self.upshot())
            return (Choose(options=options),)
        if kind == "chance":
            return (ByChance(then=script, otherwise=self.upshot()),)
        if kind == "call":
            return (Call(event=self.shared(*script)),)
        if kind == "labels":
            name = self.new_id()
            jump, label = JumpToLabel(label=name), Label(name=name)
            return self.pick(
                [
                    (If(condition=self.condition(), then=(jump,)), *script, label),
                    (jump, self.loss(), Stop(), If(condition=self.condition(), then=(label, *script))),
                    (
                        label,
                        self.gain(),
                        Choose(options=(Option(text="A", script=(jump,)), Option(text="B"))),
                    ),
                ]
            )
        if kind == "loop":
            options = Option(text="A", script=(self.change(),)), Option(text="B", script=(*script, Break()))
            return (Loop(body=(Choose(options=options),)),)
        return (Say(text="A"), *script) if self.happens(0.1) and not self.is_lively else script

    def new_id(self):
        self._ids += 1
        return f"t{self._ids}"

    def _claim(self, cells):
        cell = self.pick([cell for cell in cells if cell not in self._taken] or cells)
        self._taken.add(cell)
        return cell

    def niche(self, first=0, last=None):
        """A cell beside the corridor, mostly before its last stretch."""
        if last is None:
            last = max(first, self.length - 3 + self.happens(0.1))
        cells = [(x, y) for x in range(first, self.length - 1) for y in (ROW - 1, ROW + 1)]
        early = [cell for cell in cells if cell[0] <= last and cell not in self._taken]
        return self._claim(early or cells or [(first, ROW - 1)])

    def passage(self, x=None):
        """A cell of the corridor, between the start and the end."""
        if x is not None:
            return self._claim([(min(x, self.length - 2), ROW)])
        if (last := (self.length - 2, ROW)) not in self._taken and self.happens(0.7):
            return self._claim([last])
        return self._claim([(x, ROW) for x in range(self.start + 1, self.length - 1)])

    def entity(self, cell, *pages):
        pages = tuple(EntityPage(**{"control": _IDLE, "speed": FAST, **page}) for page in pages)
        self.things.append(Placement(id=self.new_id(), name=self.feature, position=cell, pages=pages))
        return self.things[-1].id

    def person(self, *script, cell=None, **page):
        return self.entity(cell or self.niche(), {"script": script, **page})

    def once(self, *script, cell=None, **page):
        first = {"script": (DONE, *script), **page}
        return self.entity(cell or self.niche(), first, {"condition": IS_DONE})

    def gate(self, condition, cell=None):
        """It is in the way unless the condition holds."""
        return self.entity(cell or self.passage(), {}, {"condition": condition, "solid": False})

    def lock(self, condition, *cost, cell=None):
        """It opens for good."""
        script = (If(condition=condition, then=(DONE, *cost)),)
        first = {"script": script, "trigger": self.pick(["action", "bump"])}
        return self.entity(cell or self.passage(), first, {"condition": IS_DONE, "solid": False})

    def event(self, cell, trigger, *script, condition=None, **fields):
        pages = (Page(trigger=trigger, script=script, condition=condition),)
        self.things.append(
            CellEvent(id=self.new_id(), name=self.feature, position=cell, pages=pages, **fields)
        )

    def shared(self, *script, trigger="called", condition=None):
        event = SpecialEvent(
            id=self.new_id(), name=self.feature, trigger=trigger, condition=condition, script=script
        )
        self.records.append(event)
        return event.id

    def automatic(self, trigger, *script, condition=None):
        """On every map, or on one."""
        if self.happens(0.5):
            self.shared(*script, trigger=trigger, condition=condition)
        else:
            self.event((0, 0), trigger, *script, condition=condition)
