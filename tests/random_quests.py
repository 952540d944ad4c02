"""Random small games, each made of a few of the things that a designer can do."""

from engine.commands.conditions import AllOf, HasItem, HasMember, OwnSwitchIs, Rides, SwitchIs, VariableIs
from engine.commands.dialogue import AskNumber, Say
from engine.commands.endings import GameOver
from engine.commands.entities import Face, MoveRoute, RemoveEntity, ShowEntity, Spawn
from engine.commands.flow import ByChance, Call, If
from engine.commands.members import ChangeMembers
from engine.commands.party import ChangeItems, SetTravelPower, Transfer
from engine.commands.scenes import Shop
from engine.commands.switches import SetOwnSwitch, SetSwitch, SetVariable
from engine.commands.world import ChangePassability, ChangeTile
from engine.model.actors import Marker
from engine.model.cells import pack_override
from engine.model.fields import THE_PARTY
from engine.model.geometry import Edges
from engine.model.grid import Grid
from engine.model.scripts import CellEvent, Page, SpecialEvent
from tests.quests import boat, choice, door, goal, once, paged, quest, with_tiles
from tests.worlds import drawn_map, event, npc, place


class _Designer:
    """Keeps to a few kinds of fact, so that the pieces bear on each other."""

    def __init__(self, dice):
        self.dice, self.pick, self.entities = dice, dice.choice, []
        self.themes = dice.sample(["key", "key", "gem", "lever", "lever", "count", "count", "sword", "bo"], 2)

    def fact(self):
        seldom = self.dice.random() < 0.25
        return self.pick(
            {
                "key": [HasItem(item="key", at_least=1 + seldom)],
                "gem": [HasItem(item="gem", at_least=1 + seldom)],
                "lever": [SwitchIs(switch=self.pick(["lever", "lever", "bell"]), on=not seldom)],
                "count": [
                    *[VariableIs(variable="count", number=1 + seldom)] * 3,
                    VariableIs(variable="count", number=2, comparison="exactly"),
                    VariableIs(variable="count", other="other", comparison="more_than"),
                ],
                "sword": [HasItem(item="sword")],
                "bo": [HasMember(who="bo"), Rides()],
            }[self.pick(self.themes)]
        )

    def reward(self):
        if self.dice.random() < 0.3:
            return self.stir()
        theme, seldom = self.pick(self.themes), self.dice.random() < 0.2
        if theme == "lever":
            return SetSwitch(switch=self.pick(["lever", "lever", "bell"]), to="off" if seldom else "on")
        if theme == "count":
            variable = "other" if seldom else "count"
            add = SetVariable(variable=variable, operation="add")
            return self.pick([*[add] * 5, AskNumber(variable=variable, digits=1)])
        if theme == "bo":
            return ChangeMembers(who="bo", change=self.pick(["joins", "leaves"]))
        return ChangeItems(item=theme, amount=-1 if seldom else 1)

    def stir(self):
        """Changes the world, or fails."""
        marker, someone = self.pick(["a", "b", None]), self.pick([None, *self.entities])
        tile = {"tileset": "tiles", "place": place(self.pick(".#~Lv"))}
        return self.pick(
            [
                SetTravelPower(power=self.pick([0, 1, 1])),
                ChangePassability(marker=marker, passability=self.pick([0, 255])),
                ChangeTile(marker=marker, tile=tile),
                Transfer(marker=self.pick(["a", "b", "gone"])),
                self.walk(self.pick([someone, THE_PARTY])),
                RemoveEntity(who=someone, for_good=self.dice.random() < 0.6),
                ShowEntity(who=someone),
                Face(who=someone),
                Spawn(original=someone or "gone", marker=marker),
                If(condition=self.fact(), then=(SetSwitch(switch="gone"),)),
            ]
        )

    def walk(self, who=None):
        way = self.pick(["north", "west", "east", "forward"])
        return MoveRoute(who=who, steps=({"go": way},), skip_blocked=True)

    def rewards(self):
        return self.pick([*[(self.reward(),)] * 4, (self.reward(), self.reward()), (Call(event="shared"),)])

    def first_time(self):
        return If(condition=OwnSwitchIs(on=False), then=(SetOwnSwitch(), *self.rewards()))

    def piece(self, cell, name):
        pick, elsewhere = self.pick, Transfer(marker=self.pick(["a", "b", "b"]))

        def asked(*then):
            return If(condition=self.fact(), then=then, otherwise=(Say(text="No"),))

        flip = SetSwitch(switch=pick(["lever", "bell"]), to="opposite")
        key = pick([theme for theme in self.themes if theme in ("key", "gem", "sword")] or ["key"])
        return pick(
            [
                *[once(cell, name, *self.rewards())] * 5,
                once(cell, name, choice(A=self.rewards(), B=pick([self.rewards(), (GameOver(),)]))),
                once(cell, name, ByChance(then=self.rewards())),
                npc(cell, name=name, script=(RemoveEntity(for_good=True), *self.rewards())),
                *[door(cell, key, name, self.dice.random() < 0.6)] * 2,
                npc(
                    cell, name=name, script=(Shop(goods=pick([(), ("sword",)])) if key == "sword" else flip,)
                ),
                npc(cell, name=name, script=(asked(RemoveEntity(for_good=self.dice.random() < 0.5)),)),
                npc(cell, name=name, script=(asked(self.walk()),)),
                paged(cell, name, {"condition": self.fact()}),
                *[boat(cell, pick(["boat", "ship", "airship"]), name)] * 2,
                event(cell, "enter", elsewhere, name=name),
                event(
                    cell, pick(["enter", "action"]), asked(elsewhere, *pick([(), (self.stir(),)])), name=name
                ),
                *[event(cell, pick(["enter", "leave", "action", "bump"]), self.first_time(), name=name)] * 2,
                CellEvent(
                    id=name,
                    name=name,
                    position=cell,
                    pages=(
                        Page(
                            condition=AllOf(conditions=(self.fact(), OwnSwitchIs(on=False))),
                            trigger=pick(["autorun", "map_entry", "parallel"]),
                            script=pick([(SetOwnSwitch(), self.reward()), (self.stir(), SetOwnSwitch())]),
                        ),
                    ),
                ),
            ]
        )

    def map(self, name, marker):
        dice = self.dice
        rows = ["".join(self.pick("..............#~~vvvvL=") for _ in range(4)) for _ in range(3)]
        cells = [(x, y) for y in range(3) for x in range(4) if (x, y) != (0, 0)]
        *places, arrival, last = dice.sample(cells, dice.randint(4, 6))
        things, self.entities = [], []
        for number, cell in enumerate(places):
            things.append(self.piece(self.pick([*[cell] * 9, places[0]]), f"{name}{number}"))
            self.entities += [things[-1].id] * (not isinstance(things[-1], CellEvent))
        things.append(
            goal(last, self.pick([None, None, self.fact()])).evolve(id=f"{name}-goal")
            if name == "there" or dice.random() < 0.4
            else event(last, "enter", Transfer(marker="b"), name="stairs")
        )
        events = tuple(thing for thing in things if isinstance(thing, CellEvent))
        ledge = {self.pick(cells): pack_override(edges=Edges(1 << dice.randrange(8)))}
        return drawn_map(
            "." + rows[0][1:],
            *rows[1:],
            name=name,
            events=events,
            actors=tuple(thing for thing in things if thing not in events),
            markers=(Marker(id=marker, name=marker, position=arrival),),
            overrides=Grid.empty(4, 3).with_cells(ledge),
            wraps=self.pick([*["never"] * 5, "across", "both_ways"]),
        )


def random_quest(dice):
    """Two maps of 4 by 3 cells, with six to ten pieces."""
    designer, project = _Designer(dice), with_tiles(quest("@"))
    return project.put(
        designer.map("here", "a"),
        designer.map("there", "b"),
        SpecialEvent(id="shared", name="Shared", script=(designer.reward(),)),
        SpecialEvent(id="lava", name="Lava", script=dice.choice([(), (designer.first_time(),)])),
        SpecialEvent(id="tune", name="Tune", script=(designer.reward(),)),
        project.items["gem"].evolve(event=dice.choice([None, "tune"])),
    )
